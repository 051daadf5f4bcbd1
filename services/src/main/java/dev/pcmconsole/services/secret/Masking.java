package dev.pcmconsole.services.secret;

import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.Names;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Hides what looks like a secret in text that a server sent. Known secrets are the job of {@link Redactor}. */
public final class Masking {
    public static final String MASK = "••••";

    private static final int EXCERPT_CHARACTERS = 200;
    private static final int COMMAND_CHARACTERS = 1000;
    private static final String SECRET_WORDS =
            "password|passwd|token|secret|credential|api[_-]?key|access[_-]?key|private[_-]?key";
    private static final Pattern SECRET_NAME = Pattern.compile("(?i)^(ak|sk)$|" + SECRET_WORDS);
    private static final Pattern USER_INFO = Pattern.compile("(?<=://)[^/\"\\s]{1,512}@");
    private static final Pattern JWT = Pattern.compile("eyJ[\\w-]{5,1024}+\\.[\\w-]++\\.[\\w-]*+");
    private static final Pattern BEARER =
            Pattern.compile("(?i)(\\bbearer |\\bauthorization\\W{1,5}basic )[\\w.~+/=-]{8,}+");
    private static final String VALUE = "(?:\"[^\"\\n]*+\"?|'[^'\\n]*+'?|[^\\s,;&}]++)";
    private static final Pattern SECRET_VALUE = Pattern.compile("(?i)((?:" + SECRET_WORDS
            + ")[\\w-]{0,32}+\\\\?[\"']?[ \\t]*+[=:][ \\t]*+|\\b[as]k\"?[=:] ?|--[\\w-]{0,32}?(?:" + SECRET_WORDS
            + ") +)" + VALUE);
    private static final Pattern SECRET_BUT_NO_FIGURE = Pattern.compile(
            "(?i)(?!token(?:s|izer)|token\\w{0,32}+[=:] ?[\\d.,]{1,12}(?![\\w-]))" + SECRET_VALUE.pattern());
    /** In {@code http://token-factory:9090} the number is a port, and the console must still reach that address. */
    private static final String NO_PORT = "(?![\\w-]{1,64}+:\\d{1,5}+(?![^/\\s])(?<=://[\\w.-]{1,253}:\\d{1,5}))";

    private static final Pattern SECRET_BUT_NO_SETTING =
            Pattern.compile("(?i)(?!tokenizer|tokens\\w{0,32}+[=:] ?\\d[\\d.,]{0,11}+[kmbt]?(?![a-z\\d]))" + NO_PORT
                    + SECRET_VALUE.pattern());
    private static final Pattern IMAGE = Pattern.compile("[a-z\\d.:-]++/[a-z\\d._/-]++:[\\w.-]++(?:@sha256:\\w++)?");

    private static final List<String> HINTS = List.of(
            "pass",
            "token",
            "secret",
            "credential",
            "key",
            "://",
            "eyj",
            "bearer",
            "authorization",
            "export",
            "k=",
            "k:",
            "k\"");
    private static final Pattern ASSIGNMENT = Pattern.compile("([ \\t]++\\w++=)" + VALUE);
    private static final Pattern EXPORT = Pattern.compile("\\bexport(?:" + ASSIGNMENT + "){1,64}");
    private static final Pattern EXPORT_OPTION =
            Pattern.compile("(--export[= ])(?:\"[^\"\\n]*+\"?|'[^'\\n]*+'?|\\S++)");

    /** {@code ps} shows no quotes, so such a value ends only at a space. */
    private static final Pattern SECRET_OPTION = Pattern.compile("(?i)((?<!\\S)--?(?:[\\w.-]{0,32}?[._-])?(?:"
            + SECRET_WORDS + "|key|pass|pwd|auth|credentials)(?:=| ++(?!-)))\\S++");

    /** The keys of Hugging Face, OpenAI and its like, GitHub, GitLab and AWS begin in a fixed way. */
    private static final Pattern KNOWN_KEY = Pattern.compile(
            "\\b(?:(?:hf|gh[opsu])_[A-Za-z\\d]{30,}+|(?:sk|glpat)-[\\w-]{20,}+|A[KS]IA[A-Z\\d]{16}\\b)");

    private Masking() {}

    public static boolean isSecretName(String fieldName) {
        return SECRET_NAME.matcher(fieldName).find();
    }

    /** Masks passwords in URLs, tokens, the values of secret-like names, and exported environment values. */
    public static String text(String text) {
        return masked(text, SECRET_VALUE);
    }

    /** The same, but it leaves counts and rates of a language model's tokens. */
    static String logLine(String line) {
        return masked(line, SECRET_BUT_NO_FIGURE);
    }

    /** The same for a text of a row. It leaves {@code max_tokens=512} and {@code ml/token-tagger:v2}, which tell rows apart. */
    static String rowText(String text) {
        // Every pattern needs one of these, and most of the million texts of a large round have none.
        if (text.indexOf('=') < 0 && text.indexOf(':') < 0 && text.indexOf(' ') < 0 && !text.contains("eyJ")) {
            return text;
        }
        String masked = masked(text, SECRET_BUT_NO_SETTING);
        return masked.equals(text)
                        || (IMAGE.matcher(text).matches() && !JWT.matcher(text).find())
                ? text
                : masked;
    }

    /** A line of a job's script. Its other variables stay, since a copy of the job cannot run without them. */
    static String scriptLine(String line) {
        return withoutKeys(withoutSecrets(line, SECRET_BUT_NO_SETTING));
    }

    private static String masked(String text, Pattern secretValue) {
        // Most texts pass at a glance.
        if (!hasHint(Names.lower(text))) {
            return text;
        }
        String masked = EXPORT_OPTION.matcher(withoutSecrets(text, secretValue)).replaceAll("$1" + MASK);
        return EXPORT.matcher(masked)
                .replaceAll(export -> Matcher.quoteReplacement(
                        ASSIGNMENT.matcher(export.group()).replaceAll("$1" + MASK)));
    }

    private static String withoutSecrets(String text, Pattern secretValue) {
        String masked = USER_INFO.matcher(text).replaceAll(MASK + "@");
        masked = JWT.matcher(masked).replaceAll(MASK);
        for (Pattern named : List.of(BEARER, secretValue)) {
            masked = named.matcher(masked).replaceAll("$1" + MASK);
        }
        return masked;
    }

    private static String withoutKeys(String command) {
        return KNOWN_KEY
                .matcher(SECRET_OPTION.matcher(command).replaceAll("$1" + MASK))
                .replaceAll(MASK);
    }

    private static boolean hasHint(String lowerCase) {
        for (String hint : HINTS) {
            if (lowerCase.contains(hint)) {
                return true;
            }
        }
        return false;
    }

    /** The start of a server's words on one line, masked. */
    public static String excerpt(String words) {
        return shortened(text(words), EXCERPT_CHARACTERS);
    }

    /** The start of a process's command line. People put keys there under any option, and under none. */
    public static String commandLine(String line) {
        String masked =
                masked(line.substring(0, Math.min(line.length(), 16 * COMMAND_CHARACTERS)), SECRET_BUT_NO_SETTING);
        return shortened(withoutKeys(masked), COMMAND_CHARACTERS);
    }

    private static String shortened(String masked, int most) {
        String line = masked.replaceAll("\\s+", " ").strip();
        if (line.length() <= most) {
            return line;
        }
        // Half a secret would escape the redactor, so the cut falls between words. No secret holds more than ASCII.
        int end = most;
        while (end > 0 && line.charAt(end) > ' ' && line.charAt(end) <= '~' && line.charAt(end) != '"') {
            end--;
        }
        return line.substring(0, Character.isLowSurrogate(line.charAt(end)) ? Math.max(0, end - 1) : end) + "…";
    }

    /** One field of a full record. */
    public static Fact fact(String name, String value) {
        return new Fact(name, isSecretName(name.substring(name.lastIndexOf('.') + 1)) ? MASK : text(value));
    }
}
