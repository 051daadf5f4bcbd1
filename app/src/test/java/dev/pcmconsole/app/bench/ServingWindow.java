package dev.pcmconsole.app.bench;

import static dev.pcmconsole.app.testing.TestConsole.fx;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pcmconsole.app.Main;
import dev.pcmconsole.model.serving.ServingJob;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.control.TableView;

/** The console's window on the Serving view. It tells of its first rows, and whenever its full table is laid out anew, it prints one job's restarts. */
final class ServingWindow implements AutoCloseable {
    private static final String FIRST_ROWS = "rows";

    /** The {@link System#nanoTime} at which its table first had rows. */
    final long firstRowsAt;

    private final Process console;
    private final Iterator<String> shown;

    /** Starts it in a JVM of its own, and waits until its table has that many rows. */
    ServingWindow(Path folder, Path kubeconfig, int rows) throws IOException {
        Path config = Files.writeString(
                folder.resolve("config.yaml"),
                "connections: [{name: big, type: kubernetes, kubeconfig: '" + kubeconfig + "'}]");
        ProcessBuilder launch =
                Jvm.livingIn(folder, Jvm.of(ServingWindow.class, config.toString(), String.valueOf(rows)));
        // With none the console would print its status. The headless toolkit never opens it.
        launch.environment().putIfAbsent("DISPLAY", "headless");
        console = launch.start();
        shown = console.inputReader(UTF_8).lines().iterator();
        assertThat(shown.next()).isEqualTo(FIRST_ROWS);
        firstRowsAt = System.nanoTime();
        shown.next();
    }

    long pid() {
        return console.pid();
    }

    void awaitRestarts(String wanted) {
        while (!shown.next().equals(wanted)) {
            Thread.onSpinWait();
        }
    }

    /** It answers the end of its input with its heap. */
    double heapMegabytes() throws IOException {
        console.getOutputStream().close();
        return Double.parseDouble(shown.next());
    }

    @Override
    public void close() {
        console.destroyForcibly().onExit().join();
    }

    public static void main(String[] arguments) {
        Path config = Path.of(arguments[0]);
        Path folder = config.getParent();
        PrintStream out = System.out;
        Thread watcher = new Thread(() -> {
            watch(out, Integer.parseInt(arguments[1]));
            new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines().forEach(line -> {});
            out.println(Gauges.heapMegabytes());
        });
        watcher.start();
        System.setProperty("user.home", folder.toString());
        Main.main(new String[] {"--config=" + config, "--view=serving"});
    }

    private static void watch(PrintStream out, int rows) {
        await().ignoreExceptions()
                .forever()
                .until(() -> fx(() -> {
                    Scene scene = javafx.stage.Window.getWindows().get(0).getScene();
                    TableView<?> table = (TableView<?>) requireNonNull(scene.lookup(".row-table"));
                    int[] told = {-2};
                    scene.addPostLayoutPulseListener(() -> {
                        if (told[0] == -2 && !table.getItems().isEmpty()) {
                            told[0] = -1;
                            out.println(FIRST_ROWS);
                        }
                        if (table.getItems().size() == rows && restarts(table) != told[0]) {
                            told[0] = restarts(table);
                            out.println(told[0]);
                        }
                    });
                    Platform.requestNextPulse();
                    return true;
                }));
    }

    private static int restarts(TableView<?> table) {
        return table.getItems().stream()
                .map(ServingJob.class::cast)
                .filter(job -> job.name().equals(ServingLoad.name(0)))
                .limit(1)
                .flatMap(job -> job.instances().stream())
                .mapToInt(pod -> (int) pod.restarts())
                .sum();
    }
}
