package dev.pcmconsole.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.fail;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.pcmconsole.app.kit.Display;
import dev.pcmconsole.app.view.ViewId;
import dev.pcmconsole.services.live.LiveBackends;
import dev.pcmconsole.services.system.UserFolders;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What one command printed, and how it ended. */
record Run(int status, String out, String err) {
    JsonNode json() throws IOException {
        return new ObjectMapper().readTree(out);
    }

    /** Runs the command line as a user whose home is this folder, on a machine with no display. */
    static Run at(Path home, String... arguments) {
        return on(home, Map.of(), Run::noDisplay, arguments);
    }

    static Run on(Path home, Map<String, String> environment, Supplier<Display> display, String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Cli.run(host(home, environment, display, out, err), arguments);
        return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    static Host host(
            Path home, Map<String, String> environment, Supplier<Display> display, OutputStream out, OutputStream err) {
        return new Host(
                out,
                err,
                environment,
                "Linux",
                UserFolders.of("Linux", home, Map.of()),
                Clock.systemUTC(),
                Locale.ENGLISH,
                () -> new LiveBackends(Clock.systemUTC(), environment, UserFolders.of("Linux", home, Map.of()), "ops"),
                ViewId::names,
                display);
    }

    static Display noDisplay() {
        return fail("This command must not load the toolkit");
    }

    /** Writes a configuration with these connections, and returns the option that names it. */
    static String config(Path folder, String... connections) throws IOException {
        String list = Stream.of(connections).map(line -> "  - " + line + "\n").collect(Collectors.joining());
        return "--config=" + Files.writeString(folder.resolve("config.yaml"), "version: 1\nconnections:\n" + list);
    }
}
