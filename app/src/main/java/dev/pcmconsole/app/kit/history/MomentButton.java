package dev.pcmconsole.app.kit.history;

import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.event.Event;
import java.util.Optional;
import java.util.function.Function;

/** "Show this moment", for a row that stands for something that happened. */
public final class MomentButton {
    private MomentButton() {}

    public static <R extends Row> RowAction<R> of(Function<R, Event> event, ViewContext context) {
        return new RowAction<R>(
                        context.texts().get("replay.showMoment"),
                        false,
                        false,
                        row -> true,
                        row -> Optional.empty(),
                        rows -> context.moments().accept(event.apply(rows.get(0))))
                .onKey("M");
    }
}
