package dev.pcmconsole.app.kit.action;

import dev.pcmconsole.app.kit.text.Printable;
import dev.pcmconsole.app.kit.text.Texts;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.fleet.Fleet;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.control.MenuItem;
import org.jspecify.annotations.Nullable;

/** An action as it stands for what is chosen now. With a refusal it is disabled. */
public record Offered(
        String label, boolean destructive, @Nullable String refusal, Runnable start) {
    /** Enough to find one row that can take it, without asking about every row of a huge selection. */
    private static final int ASKED = 2000;

    /** Each is bound to these rows, so a click acts on what its label counted. */
    public static <R extends Row> List<Offered> of(List<RowAction<R>> actions, List<R> rows, Texts texts) {
        List<Offered> choices = new ArrayList<>();
        for (RowAction<R> action : actions) {
            List<R> fitting = rows.stream().filter(action.relevant()).toList();
            if (fitting.isEmpty() || (rows.size() > 1 && !action.many())) {
                continue;
            }
            boolean possible = fitting.size() > ASKED
                    || fitting.stream()
                            .anyMatch(row -> action.refusal().apply(row).isEmpty());
            String refusal = possible
                    ? null
                    : action.refusal().apply(fitting.get(0)).map(texts::get).orElse(null);
            String label = rows.size() > 1
                    ? texts.get("confirm.goMany", fitting.size(), action.label().replace("…", "")) + "…"
                    : action.label();
            choices.add(new Offered(
                    label, action.destructive(), refusal, () -> action.start().accept(fitting)));
        }
        return choices;
    }

    public static List<Offered> ofPage(List<PageAction> actions, Fleet fleet, Texts texts) {
        return actions.stream()
                .map(action -> new Offered(
                        action.label(),
                        false,
                        action.refusal().apply(fleet).map(texts::get).orElse(null),
                        action.start()))
                .toList();
    }

    public MenuItem asMenuItem() {
        MenuItem item = Styled.menuItem(refusal == null ? label : label + "  —  " + Printable.line(refusal), start);
        item.setDisable(refusal != null);
        return item;
    }
}
