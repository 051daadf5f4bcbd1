package dev.pcmconsole.app.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** k9s on its pods view, in a terminal that tmux keeps and lets us read. */
final class K9s implements AutoCloseable {
    private final Path socket;

    K9s(Path folder, Path kubeconfig) throws IOException {
        socket = folder.resolve("tmux.socket");
        Path home = Files.createDirectories(folder.resolve("k9s"));
        // It would otherwise ask the internet for a newer release.
        Files.writeString(home.resolve("config.yaml"), "k9s:\n  skipLatestRevCheck: true\n");
        tmux(
                "new-session",
                "-d",
                "-x",
                "220",
                "-y",
                "50",
                "env",
                "K9S_CONFIG_DIR=" + home,
                "K9S_LOGS_DIR=" + home,
                Path.of(System.getenv("PCM_TEST_KUBERNETES"), "k9s").toString(),
                "--kubeconfig",
                kubeconfig.toString(),
                "--splashless",
                "--all-namespaces",
                "--command",
                "pods");
    }

    void awaitText(String text) {
        await().atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofMillis(50))
                .until(() -> tmux("capture-pane", "-p").contains(text));
    }

    long pid() throws IOException {
        return Long.parseLong(tmux("display-message", "-p", "#{pane_pid}").strip());
    }

    @Override
    public void close() throws IOException {
        ProcessHandle.of(pid()).ifPresent(ProcessHandle::destroyForcibly);
        Files.deleteIfExists(socket);
    }

    private String tmux(String... arguments) throws IOException {
        List<String> command = Stream.concat(Stream.of("tmux", "-S", socket.toString()), Stream.of(arguments))
                .toList();
        return new String(new ProcessBuilder(command).start().getInputStream().readAllBytes(), UTF_8);
    }
}
