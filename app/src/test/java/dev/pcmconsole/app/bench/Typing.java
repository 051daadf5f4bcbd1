package dev.pcmconsole.app.bench;

import static dev.pcmconsole.app.bench.Gauges.text;

import dev.pcmconsole.app.testing.TestConsole;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.control.TextInputControl;

/** Times keys in the filter of the table in front, each until its rows are laid out. */
final class Typing {
    private static final List<String> TYPED =
            List.of("state:pending gpus>4 -tenant:test", "pretrain", "harbor relax", "no such task", "台风");

    private Typing() {}

    /** Each query is typed letter by letter, and then deleted in the same way. */
    static Readings keystrokes(TestConsole console) {
        TextInputControl field =
                (TextInputControl) console.find(".table-toolbar .filter", TextInputControl.class::isInstance);
        return Readings.of(
                "ms",
                TYPED.stream()
                        .flatMap(query -> IntStream.rangeClosed(1, 2 * query.length())
                                .mapToObj(step -> query.substring(0, Math.min(step, 2 * query.length() - step))))
                        .mapToDouble(typed -> millisToShow(console, field, typed))
                        .toArray());
    }

    /** After a typist's pause, it sets the text and waits until all that follows from it is laid out. */
    static double millisToShow(TestConsole console, TextInputControl field, String typed) {
        Gauges.pass(Duration.ofMillis(100));
        return Gauges.millisUntilShown(console, () -> field.setText(typed));
    }

    static void row(String work, Readings millis, int limit) {
        Bench.row(
                work,
                millis,
                text("95th percentile: %.0f ms", millis.percentile(95)),
                limit + " ms at the 95th percentile",
                millis.percentile(95) <= limit);
    }
}
