package dev.pcmconsole.services.ssh;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import okio.ByteString;

/**
 * A program to run in a {@link Shell}. Every word reaches it exactly as given, and no shell interprets one.
 *
 * @param name what messages call it
 * @param input its standard input
 * @param timeout after which it is ended
 */
public record Command(String name, List<String> words, ByteString input, Duration timeout) {
    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(60);

    public Command {
        words = List.copyOf(words);
    }

    public static Command of(String... words) {
        return of(List.of(words));
    }

    public static Command of(List<String> words) {
        return new Command(words.get(0), words, ByteString.EMPTY, DEFAULT_TIMEOUT);
    }

    /** A bash script that finds the values in {@code "$1"}, {@code "$2"} and so on. Its text must be a constant. */
    public static Command script(String name, String script, List<String> values) {
        // BASH_ENV names a file that may print. In privileged mode bash does not read it, and still passes it on.
        Stream<String> bash = Stream.of("bash", "--norc", "-p", "-c", script, name);
        return new Command(name, Stream.concat(bash, values.stream()).toList(), ByteString.EMPTY, DEFAULT_TIMEOUT);
    }

    public Command withInput(ByteString bytes) {
        return new Command(name, words, bytes, timeout);
    }

    public Command withTimeout(Duration limit) {
        return new Command(name, words, input, limit);
    }
}
