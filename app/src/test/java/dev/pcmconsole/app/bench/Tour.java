package dev.pcmconsole.app.bench;

import static dev.pcmconsole.app.testing.TestConsole.fx;

import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.app.view.ViewId;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;

/** Goes from view to view as an operator does: it opens a row, and turns to another tab of its detail pane. */
final class Tour {
    private final TestConsole console;
    private final Random random = new Random(1);
    private int stops;

    Tour(TestConsole console) {
        this.console = console;
    }

    /** The three steps at the next view, with {@code pause} after each. */
    void visitNext(Runnable pause) {
        ViewId view = ViewId.values()[stops++ % ViewId.values().length];
        fx(() -> console.shell().navigator().show(view));
        pause.run();
        Stream.of(RowKind.values())
                .filter(kind -> ViewId.of(kind) == view)
                .findFirst()
                .ifPresent(this::openARow);
        pause.run();
        fx(() -> {
            List<Node> tabs = console.stage().getScene().getRoot().lookupAll(".detail-tabs .toggle-button").stream()
                    .filter(Node::isVisible)
                    .toList();
            if (!tabs.isEmpty()) {
                ((ToggleButton) tabs.get(random.nextInt(tabs.size()))).setSelected(true);
            }
        });
        pause.run();
    }

    private void openARow(RowKind kind) {
        List<? extends Row> rows = console.live().watch().fleet().rows(kind);
        if (!rows.isEmpty()) {
            Link link = Link.toRow(kind, rows.get(random.nextInt(rows.size())).key());
            fx(() -> console.shell().navigator().follow(link));
        }
    }
}
