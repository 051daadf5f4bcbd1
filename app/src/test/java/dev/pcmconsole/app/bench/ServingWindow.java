package dev.pcmconsole.app.bench;

import static dev.pcmconsole.app.testing.TestConsole.fx;
import static java.util.Objects.requireNonNull;
import static org.awaitility.Awaitility.await;

import dev.pcmconsole.app.Main;
import dev.pcmconsole.model.serving.ServingJob;
import java.io.PrintStream;
import java.nio.file.Path;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.control.TableView;

/** The console's window on the Serving view. Whenever its full table is laid out anew, it prints one job's restarts. */
final class ServingWindow {
    private ServingWindow() {}

    public static void main(String[] arguments) {
        Path config = Path.of(arguments[0]);
        Path folder = config.getParent();
        PrintStream out = System.out;
        Thread watcher = new Thread(() -> watch(out));
        watcher.start();
        System.setProperty("user.home", folder.toString());
        Main.main(new String[] {"--config=" + config, "--view=serving"});
    }

    private static void watch(PrintStream out) {
        await().ignoreExceptions()
                .forever()
                .until(() -> fx(() -> {
                    Scene scene = javafx.stage.Window.getWindows().get(0).getScene();
                    TableView<?> table = (TableView<?>) requireNonNull(scene.lookup(".row-table"));
                    int[] told = {-1};
                    scene.addPostLayoutPulseListener(() -> {
                        if (table.getItems().size() == ServingLoad.JOBS && restarts(table) != told[0]) {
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
