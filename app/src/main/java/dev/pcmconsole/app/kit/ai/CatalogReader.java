package dev.pcmconsole.app.kit.ai;

import dev.pcmconsole.app.kit.ui.Background;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import java.util.function.Consumer;

/** Reads a connection's AI catalog away from the FX thread. Only the answer to the latest question arrives. */
public final class CatalogReader {
    private final ViewContext context;
    private final Consumer<Shown> status;
    private int latest;

    /** {@code status} hears that a reading is under way, that it failed, or nothing when all is well. */
    public CatalogReader(ViewContext context, Consumer<Shown> status) {
        this.context = context;
        this.status = status;
    }

    public <T> void read(Background.Question<T> question, Consumer<T> then) {
        int ticket = ++latest;
        status.accept(Shown.marked(Mark.WAITING, context.texts().get("ai.reading")));
        context.background()
                .ask(
                        question,
                        answer -> {
                            if (ticket == latest) {
                                status.accept(Shown.NOTHING);
                                then.accept(answer);
                            }
                        },
                        reason -> {
                            if (ticket == latest) {
                                Mark mark = context.backend().moment().isPresent() ? Mark.OFF : Mark.BAD;
                                status.accept(Shown.marked(mark, context.texts().get(reason)));
                            }
                        });
    }
}
