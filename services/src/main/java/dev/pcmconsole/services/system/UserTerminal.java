package dev.pcmconsole.services.system;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a command as the user's shell reads it, and starts it in a new window of the user's terminal. */
public final class UserTerminal {
    /** Terminals of Linux, each with the option after which the command follows word by word. The desktop's choice is first. */
    private static final List<List<String>> KNOWN = List.of(
            List.of("xdg-terminal-exec"),
            List.of("x-terminal-emulator", "-e"),
            List.of("ptyxis", "--"),
            List.of("gnome-terminal", "--"),
            List.of("konsole", "-e"),
            List.of("xfce4-terminal", "-x"),
            List.of("mate-terminal", "-x"),
            List.of("kitty"),
            List.of("foot"),
            List.of("alacritty", "-e"),
            List.of("xterm", "-e"));

    /** A terminal closes with its command, and would take the reason for a failure with it. */
    private static final String WAIT_AFTER_FAILURE = "\"$@\" || read -r _";

    private final String os;
    private final Map<String, String> environment;

    public UserTerminal(String osName, Map<String, String> environment) {
        this.os = Names.lower(osName);
        this.environment = environment;
    }

    public static UserTerminal ofThisMachine() {
        return new UserTerminal(System.getProperty("os.name"), System.getenv());
    }

    /** The line to paste: for PowerShell on Windows, and for a POSIX shell elsewhere. */
    public String line(List<String> words) {
        boolean windows = os.startsWith("windows");
        String line = words.stream()
                .map(windows ? UserTerminal::forPowerShell : UserTerminal::forShell)
                .collect(Collectors.joining(" "));
        return windows && line.startsWith("'") ? "& " + line : line;
    }

    /** Why the command can be neither pasted nor started as it is. */
    public Optional<Message> refusal(List<String> words) {
        // A terminal acts on control characters before any shell sees the quotes. Windows PowerShell drops an empty
        // argument, and passes on a double quote, or a last backslash after a space, without escaping it.
        String unsafe = os.startsWith("windows") ? "(?s)|.*[\\p{Cc}\"].*|.*\\s.*\\\\" : "(?s).*\\p{Cc}.*";
        return words.stream().anyMatch(word -> word.matches(unsafe))
                ? Optional.of(Message.of("terminal.unsafe"))
                : Optional.empty();
    }

    /** Gives the reason if no terminal started. The terminal is the user's, and outlives the console. Blocks. */
    public Optional<Message> open(List<String> words) {
        return refusal(words)
                .or(() -> launcher(words).map(this::start).orElse(Optional.of(Message.of("terminal.none"))));
    }

    /** The program that opens the window, with its arguments. */
    Optional<List<String>> launcher(List<String> words) {
        if (os.startsWith("windows")) {
            // Encoded, so that cmd finds nothing in it to interpret.
            String encoded = Base64.getEncoder().encodeToString(line(words).getBytes(UTF_16LE));
            return Optional.of(List.of("cmd", "/c", "start", "powershell", "-NoExit", "-EncodedCommand", encoded));
        }
        if (os.startsWith("mac")) {
            String script =
                    "on run argv\ntell application \"Terminal\"\ndo script (item 1 of argv)\nactivate\nend tell\nend run";
            return Optional.of(List.of("osascript", "-e", script, line(words)));
        }
        return Stream.concat(preferred().stream(), KNOWN.stream())
                .flatMap(terminal -> installed(terminal.get(0)).stream()
                        .map(program -> Stream.of(
                                        List.of(program.toString()),
                                        terminal.subList(1, terminal.size()),
                                        List.of("sh", "-c", WAIT_AFTER_FAILURE, "sh"),
                                        words)
                                .flatMap(List::stream)
                                .toList()))
                .findFirst();
    }

    private Optional<List<String>> preferred() {
        return Optional.ofNullable(Names.blankToNull(environment.get("TERMINAL")))
                .map(program -> KNOWN.stream()
                        .filter(known -> new File(program).getName().equals(known.get(0)))
                        .findFirst()
                        .map(known -> Stream.concat(
                                        Stream.of(program), known.stream().skip(1))
                                .toList())
                        .orElse(List.of(program, "-e")));
    }

    private Optional<Path> installed(String program) {
        return Stream.of(environment.getOrDefault("PATH", "").split(File.pathSeparator))
                .filter(folder -> !folder.isEmpty())
                .map(folder -> Path.of(folder).resolve(program))
                .filter(Files::isExecutable)
                .findFirst();
    }

    private Optional<Message> start(List<String> launcher) {
        try {
            int status = Launch.status(launcher);
            return status != 0
                    ? Optional.of(Message.of("terminal.failed", launcher.get(0), String.valueOf(status)))
                    : Optional.empty();
        } catch (IOException e) {
            return Optional.of(Message.of("terminal.notStarted", String.valueOf(e.getMessage())));
        }
    }

    /** A backslash stands outside the quotes, since fish reads it as an escape even within them. */
    private static String forShell(String word) {
        return word.matches("[\\w@:,./-][\\w@:,./=+-]*") ? word : "'" + word.replaceAll("['\\\\]", "'\\\\$0'") + "'";
    }

    /** PowerShell also takes the typographic single quotes for quotes, and splits a bare {@code -a.b} at the dot. */
    private static String forPowerShell(String word) {
        return word.matches("[A-Za-z][\\w./-]*|--?[A-Za-z][\\w-]*")
                ? word
                : "'" + word.replaceAll("['‘’‚‛]", "$0$0") + "'";
    }
}
