package dev.pcmconsole.services.ssh;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import java.util.Locale;
import okio.ByteString;

/**
 * Writes the text that the shell reads. Every answer has one form: a mark, the output, a mark, the exit status, a line
 * break, the errors and a mark, with a line break on either side of each mark.
 *
 * <p>A request is one compound command, so one that is cut short on its way runs nothing. The text is POSIX, since a
 * profile may replace bash with zsh.
 */
final class Requests {
    static final int MOST_INPUT_BYTES = 4 << 20;

    private Requests() {}

    /** Undoes what a profile may have set that would end the shell or print. Its output tells whether timeout(1) works. */
    static String greeting(String mark) {
        // Each "read" in a profile swallows a line.
        return "\n".repeat(8) + "set +aeuvx; trap - DEBUG ERR; " + print(mark) + " >&2\n"
                + framed(mark, "timeout -k 1 10 echo timeout </dev/null 2>/dev/null; pcm_status=$? pcm_errors=");
    }

    /** Runs in the shell itself, so that what it sets stays. Its errors are part of its output. */
    static String setup(String mark, String line) throws ShellException {
        return framed(
                mark,
                "eval " + quoted(line) + " </dev/null 2>&1 && pcm_status=0 || pcm_status=$?; set +aeuvx; pcm_errors=");
    }

    static String ping(String mark) {
        return framed(mark, "pcm_status=0 pcm_errors=");
    }

    /** Standard error travels after the output on the same stream, since a profile may redirect the shell's own. */
    static String command(String mark, Command command, boolean hasTimeout) throws ShellException {
        StringBuilder program = new StringBuilder("exec");
        if (hasTimeout) {
            // Ending ssh does not end a silent program at the far end.
            program.append(String.format(
                    Locale.ROOT,
                    " timeout -k 2 %.3f",
                    Math.max(1, command.timeout().toMillis()) / 1000.0));
        }
        for (String word : command.words()) {
            program.append(' ').append(quoted(word));
        }
        String run = command.input().size() == 0
                ? "(" + program + ") </dev/null"
                : "printf " + asFormat(command.input()) + " | (" + program + ")";
        return framed(mark, "{ pcm_errors=$( " + run + " 2>&1 >&3 3>&- ); pcm_status=$?; } 3>&1");
    }

    private static String framed(String mark, String body) {
        return "{ " + print(mark) + "; " + body + "; " + print(mark)
                + "; printf '%s\\n%s' \"$pcm_status\" \"$pcm_errors\"; " + print(mark) + "; }\n";
    }

    /** In two halves, so that a shell which echoes its input does not print the mark. */
    private static String print(String mark) {
        return "printf '\\n%s%s\\n' " + mark.substring(0, 4) + " " + mark.substring(4);
    }

    private static String quoted(String value) throws ShellException {
        if (value.indexOf('\0') >= 0) {
            throw ShellException.notSent(SourceState.ERROR, Message.of("ssh.nul"));
        }
        return "'" + value.replace("'", "'\\''") + "'";
    }

    /** A format from which printf gives exactly these bytes, NUL included. */
    private static String asFormat(ByteString bytes) throws ShellException {
        if (bytes.size() > MOST_INPUT_BYTES) {
            throw ShellException.notSent(SourceState.ERROR, Message.of("ssh.inputTooLarge", MOST_INPUT_BYTES >> 20));
        }
        StringBuilder format = new StringBuilder("'");
        for (int i = 0; i < bytes.size(); i++) {
            int value = bytes.getByte(i) & 0xff;
            if (value >= ' ' && value <= '~' && "'%\\-".indexOf(value) < 0) {
                format.append((char) value);
            } else {
                format.append('\\').append(value >> 6).append((value >> 3) & 7).append(value & 7);
            }
        }
        return format.append('\'').toString();
    }
}
