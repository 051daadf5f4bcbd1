package dev.pcmconsole.app.kit.ai;

import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.source.AiCatalog;
import dev.pcmconsole.services.source.SourceCalls;
import dev.pcmconsole.services.source.SourceException;
import java.util.Optional;
import java.util.function.Consumer;

/** Reads a connection's AI catalog away from the FX thread. Only the answer to the latest question arrives. */
public final class Catalogs {
    public interface Question<T> {
        T ask(AiCatalog catalog) throws SourceException;
    }

    private final ViewContext context;
    private final Consumer<Shown> status;
    private int latest;

    /** {@code status} hears that a reading is under way, that it failed, or nothing when all is well. */
    public Catalogs(ViewContext context, Consumer<Shown> status) {
        this.context = context;
        this.status = status;
    }

    static Optional<AiCatalog> of(String connection, ViewContext context) {
        return context.session().engine().source(connection).flatMap(source -> source.capability(AiCatalog.class));
    }

    public static AiCatalog require(String connection, ViewContext context) throws SourceException {
        return of(connection, context)
                .orElseThrow(() -> SourceException.error(Message.of("action.connectionChanged", connection)));
    }

    public <T> void read(String connection, Question<T> question, Consumer<T> then) {
        int ticket = ++latest;
        status.accept(Shown.marked(Mark.WAITING, context.texts().get("ai.reading")));
        context.workers()
                .<Runnable>call(
                        () -> {
                            try {
                                T answer = SourceCalls.guarded(
                                        context.session().engine().redactor(),
                                        () -> question.ask(require(connection, context)));
                                return () -> {
                                    status.accept(Shown.NOTHING);
                                    then.accept(answer);
                                };
                            } catch (SourceException e) {
                                return () -> status.accept(
                                        Shown.marked(Mark.BAD, context.texts().get(e.reason())));
                            }
                        },
                        arrival -> {
                            if (ticket == latest) {
                                arrival.run();
                            }
                        });
    }
}
