package dev.pcmconsole.app.kit.detail;

import static dev.pcmconsole.app.testing.TestConsole.fx;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import javafx.scene.Scene;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.StackPane;
import javafx.scene.text.Text;
import org.junit.jupiter.api.Test;
import org.testfx.api.FxToolkit;

class LazyListTest {
    private static final int ITEMS = 1000;
    private static final int HEIGHT = 20;

    @Test
    void itFillsASceneThatIsHigherThanTheScreenAndScrollingReachesTheLastItem() throws Exception {
        FxToolkit.registerPrimaryStage();
        LazyList<String, Text> list = fx(() -> new LazyList<>(HEIGHT, index -> new Text(), Text::setText));
        ScrollPane pane = fx(() -> list.scrolledBy(new ScrollPane(list)));
        StackPane root = fx(() -> {
            list.show(IntStream.range(0, ITEMS).mapToObj(String::valueOf).toList());
            return (StackPane) new Scene(new StackPane(), 300, 4000).getRoot();
        });

        fx(() -> root.getChildren().add(list));
        assertThat(list.getChildren()).hasSizeBetween(4000 / HEIGHT + 1, ITEMS / 2);

        fx(() -> IntStream.range(0, 10).forEach(turn -> pane.setVvalue(turn % 2)));
        assertThat(list.getChildren())
                .hasSize(ITEMS)
                .last()
                .extracting(node -> ((Text) node).getText())
                .isEqualTo("999");
    }
}
