package dev.pcmconsole.services.slurm.logs;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.config.LogAccess;
import dev.pcmconsole.services.source.SourceException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Puts a path that a job's owner chose into the operator's command. Each shell that the command passes through removes one layer of
 * quoting, and the console cannot count them in general. So a path with special characters goes only to commands that
 * are known to involve no shell, or exactly one.
 */
final class LogCommandLine {
    private static final Pattern INERT = Pattern.compile("/[\\p{L}\\p{N}_./+,=@:-]*");
    /** These mean something within single quotes to csh or fish. */
    private static final Pattern UNQUOTABLE = Pattern.compile("[\\p{Cntrl}\\\\!]");

    private static final Set<String> READERS = Set.of("cat", "head", "tail");
    /** ssh's options that take a value. */
    private static final Pattern SSH_OPTION_WITH_VALUE = Pattern.compile("-\\w*[BbcDEeFIiJLlmOoPpQRSWw]");

    private static final Pattern PLAIN_OPTION = Pattern.compile("[\\w+=-]+");

    private LogCommandLine() {}

    static List<String> of(List<String> template, String path) throws SourceException {
        String word =
                word(template, path).orElseThrow(() -> SourceException.error(Message.of("slurmlog.unsafePath", path)));
        return template.stream()
                .map(argument -> argument.replace(LogAccess.PLACEHOLDER, word))
                .toList();
    }

    private static Optional<String> word(List<String> template, String path) {
        if (INERT.matcher(path).matches()) {
            return Optional.of(path);
        }
        if (!path.startsWith("/") || UNQUOTABLE.matcher(path).find()) {
            return Optional.empty();
        }
        if (onlyReads(template)) {
            return Optional.of(path);
        }
        return onlyReads(remotePart(template)) ? Optional.of("'" + path.replace("'", "'\\''") + "'") : Optional.empty();
    }

    private static boolean onlyReads(List<String> argv) {
        return !argv.isEmpty()
                && READERS.contains(program(argv))
                && argv.stream()
                        .skip(1)
                        .allMatch(word -> word.equals(LogAccess.PLACEHOLDER)
                                || PLAIN_OPTION.matcher(word).matches());
    }

    /** What ssh hands to the remote shell, or nothing for any other program. */
    private static List<String> remotePart(List<String> argv) {
        int host = 1;
        while (host < argv.size() && argv.get(host).startsWith("-")) {
            host += SSH_OPTION_WITH_VALUE.matcher(argv.get(host)).matches() ? 2 : 1;
        }
        boolean plain = program(argv).equals("ssh")
                && host < argv.size()
                && argv.subList(0, host + 1).stream().noneMatch(word -> word.contains(LogAccess.PLACEHOLDER));
        return plain ? argv.subList(host + 1, argv.size()) : List.of();
    }

    private static String program(List<String> argv) {
        return argv.get(0).replaceFirst("^[\\w:./\\\\ -]*[/\\\\]", "").replaceFirst("\\.exe$", "");
    }
}
