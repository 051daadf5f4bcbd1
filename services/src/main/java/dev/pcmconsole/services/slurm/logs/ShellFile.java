package dev.pcmconsole.services.slurm.logs;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.ssh.Command;
import dev.pcmconsole.services.ssh.Result;
import dev.pcmconsole.services.ssh.Shell;
import dev.pcmconsole.services.ssh.ShellException;
import java.io.IOException;
import java.io.Writer;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okio.ByteString;

/** An output file that is read by offset in the connection's shell, so that only its new bytes travel. */
record ShellFile(Shell shell, String path, Duration timeout) implements OutputFile {
    private static final int NOT_A_FILE = 70;
    /**
     * Prints the offset and the file's size, and then at most $3 bytes from offset $2, or the last $3 if $4 says so. Only a
     * plain file is opened, since a pipe would block the shell.
     */
    private static final String SCRIPT = """
            export LC_ALL=C
            size=$(stat -L -c %s -- "$1") || exit
            [ -f "$1" ] || exit 70
            head -c 0 -- "$1" || exit
            start=$(($2 < size ? $2 : size))
            if [ "$4" = last ] && ((size - start > $3)); then start=$((size - $3)); fi
            echo "$start $size"
            tail -c "+$((start + 1))" -- "$1" | head -c "$((size - start < $3 ? size - start : $3))"
            """;

    private static final Pattern HEADING = Pattern.compile("(\\d{1,18}) (\\d{1,18})\n");

    private record Piece(Window window, long fileSize) {}

    @Override
    public Window from(long place) throws SourceException {
        return read(place, "last").window();
    }

    /** In pieces, between which the shell serves the connection's other commands. It ends at the size that it first saw. */
    @Override
    public void copyTo(Writer out) throws SourceException, IOException {
        Piece piece = read(0, "first");
        long size = piece.fileSize();
        while (piece.window().end() < size) {
            ByteString bytes = piece.window().bytes();
            int whole = OutputFeed.wholeCharacters(bytes);
            if (whole == 0 || piece.fileSize() < size) {
                throw SourceException.error(Message.of("slurmlog.cutWhileCopied", path));
            }
            out.write(bytes.substring(0, whole).utf8());
            piece = read(piece.window().start() + whole, "first");
        }
        out.write(piece.window().bytes().utf8());
    }

    @Override
    public Duration rest() {
        return Duration.ofSeconds(1);
    }

    private Piece read(long place, String which) throws SourceException {
        List<String> values = List.of(path, Long.toString(place), Integer.toString(WINDOW_BYTES), which);
        Result result;
        try {
            result = shell.run(Command.script("tail", SCRIPT, values).withTimeout(timeout));
        } catch (ShellException e) {
            throw SourceException.of(e);
        }
        ByteString output = result.output();
        Matcher heading =
                HEADING.matcher(output.substring(0, Math.min(40, output.size())).utf8());
        if (result.exitCode() != 0 || !heading.lookingAt()) {
            throw SourceException.error(explain(result));
        }
        return new Piece(
                new Window(Long.parseLong(heading.group(1)), output.substring(heading.end())),
                Long.parseLong(heading.group(2)));
    }

    private Message explain(Result failed) {
        if (failed.exitCode() == NOT_A_FILE) {
            return Message.of("slurmlog.notFile", path);
        }
        String cause = failed.errors().substring(failed.errors().lastIndexOf(':') + 1);
        return cause.contains("No such file")
                ? Message.of("slurmlog.notOnHost", path, shell.host())
                : Message.of("slurmlog.unreadable", path, Masking.excerpt(cause));
    }
}
