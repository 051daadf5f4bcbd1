package dev.pcmconsole.app.kit.action;

import dev.pcmconsole.app.kit.detail.DetailPane;
import dev.pcmconsole.app.kit.ui.LatestJob;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Offered;
import dev.pcmconsole.app.kit.ui.RowKey;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.input.KeyCombination;

/**
 * The single keys of a view. A key does what the view offers under it for the chosen rows, or says why it cannot.
 *
 * @param offered what the view offers now
 * @param describing the job that works that out. A key waits for it, so that one pressed just after an arrow key does not
 *     act on the row before
 */
public record RowKeys(Supplier<List<Offered>> offered, LatestJob<?> describing, ViewContext context) {
    /** The keys of a detail pane, and of the actions that it shows. */
    public static List<RowKey> of(
            DetailPane pane, List<? extends RowAction<?>> actions, LatestJob<?> describing, ViewContext context) {
        RowKeys keys = new RowKeys(pane::offered, describing, context);
        return Stream.concat(
                        pane.keys().stream().map(key -> keys.declare(key.label(), key.keys())),
                        keys.of(actions).stream())
                .toList();
    }

    /** Two actions of one name, of which a row has only one, share a key and are listed once. */
    public List<RowKey> of(List<? extends RowAction<?>> actions) {
        return actions.stream()
                .flatMap(action -> Stream.ofNullable(action.key()).map(key -> Map.entry(action.label(), key.keys())))
                .distinct()
                .map(named -> declare(named.getKey(), KeyCombination.valueOf(named.getValue())))
                .toList();
    }

    private RowKey declare(String label, KeyCombination keys) {
        return new RowKey(label, keys, () -> describing.afterwards(() -> press(label.replace("…", ""), keys)));
    }

    private void press(String label, KeyCombination keys) {
        if (context.dialogs().isOpen()) {
            return;
        }
        for (Offered choice : offered.get()) {
            RowKey key = choice.key();
            if (key != null && key.keys().equals(keys)) {
                Optional.ofNullable(choice.refusal()).ifPresentOrElse(this::say, key.press());
                return;
            }
        }
        say(
                offered.get().isEmpty()
                        ? context.texts().get("keys.noRow")
                        : context.texts().get("keys.notForRow", label));
    }

    private void say(String why) {
        context.notices().accept(Shown.marked(Mark.WARNING, why));
    }
}
