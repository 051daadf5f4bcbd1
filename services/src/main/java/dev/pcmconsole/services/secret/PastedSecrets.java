package dev.pcmconsole.services.secret;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/**
 * People paste a token where the name of its variable or file belongs. A message that repeated the name would show the
 * token, so a name that names nothing is shown only if it reads like a name.
 */
public final class PastedSecrets {
    private static final Pattern VARIABLE = Pattern.compile("(?=.{1,64}$)[A-Z][A-Z0-9]{0,14}(_+[A-Z0-9]{1,15})*");
    private static final Pattern FILE =
            Pattern.compile("\\.{0,2}[\\p{L}_-]{0,12}\\d?|[\\p{L}\\p{N}%_. -]{1,40}\\.[a-z]{2,5}");
    private static final Pattern RANDOM = Pattern.compile(
            "eyJ[\\w-]{10}|(?=[A-Za-z]{0,64}\\d)(?=\\d{0,64}[A-Za-z])[A-Za-z0-9]{16}|\\p{XDigit}{8}(-\\p{XDigit}{4}){3}");

    private PastedSecrets() {}

    /** Whether the text holds a JWT, a UUID, or a long run of letters mixed with digits. */
    public static boolean looksLikeToken(String text) {
        return RANDOM.matcher(text).find();
    }

    /** The path, masked from the first part on that neither exists nor reads like a name. */
    public static String shown(Path path) {
        Path known = path.getRoot();
        for (Path part : path) {
            Path next = known == null ? part : known.resolve(part);
            String name = part.toString();
            if (!Files.exists(next) && (!FILE.matcher(name).matches() || looksLikeToken(name))) {
                return next.toString().substring(0, next.toString().length() - name.length()) + Masking.MASK;
            }
            known = next;
        }
        return path.toString();
    }

    static boolean readsLikeVariable(String name) {
        return VARIABLE.matcher(name).matches();
    }
}
