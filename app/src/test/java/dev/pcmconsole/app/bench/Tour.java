package dev.pcmconsole.app.bench;

import static dev.pcmconsole.app.testing.TestConsole.fx;

import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.app.view.ViewId;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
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
        enter(ViewId.values()[stops++ % ViewId.values().length], pause);
        fx(() -> {
            List<ToggleButton> tabs = tabs();
            if (!tabs.isEmpty()) {
                tabs.get(random.nextInt(tabs.size())).setSelected(true);
            }
        });
        pause.run();
    }

    /** Every tab of every view. The innermost come first, since an outer tab takes them out of sight. */
    void visitAll(Runnable pause) {
        for (ViewId view : ViewId.values()) {
            enter(view, pause);
            Set<ToggleButton> seen = new HashSet<>();
            while (fx(() -> {
                Optional<ToggleButton> next =
                        tabs().stream().filter(tab -> !seen.contains(tab)).reduce((earlier, later) -> later);
                next.ifPresent(tab -> tab.setSelected(seen.add(tab)));
                return next.isPresent();
            })) {
                pause.run();
            }
        }
    }

    private void enter(ViewId view, Runnable pause) {
        fx(() -> console.shell().navigator().show(view));
        pause.run();
        Stream.of(RowKind.values())
                .filter(kind -> ViewId.of(kind) == view)
                .findFirst()
                .ifPresent(this::openARow);
        pause.run();
    }

    private List<ToggleButton> tabs() {
        return console.stage().getScene().getRoot().lookupAll(".detail-tabs .toggle-button").stream()
                .filter(Node::isVisible)
                .map(ToggleButton.class::cast)
                .toList();
    }

    private void openARow(RowKind kind) {
        List<? extends Row> rows = console.live().watch().fleet().rows(kind);
        if (!rows.isEmpty()) {
            Link link = Link.toRow(kind, rows.get(random.nextInt(rows.size())).key());
            fx(() -> console.shell().navigator().follow(link));
        }
    }
}
