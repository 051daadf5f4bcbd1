package dev.pcmconsole.app.kit.action;

import dev.pcmconsole.app.kit.form.Form;
import dev.pcmconsole.app.kit.form.FormSheet;
import dev.pcmconsole.app.kit.ui.Background;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Sheet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ShownNode;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.services.backend.Offer;
import dev.pcmconsole.services.backend.Plans;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.text.Texts;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** How a view starts a write. Every one goes through the same confirmation. */
public final class ActionSheets {
    private final ViewContext context;

    /** A question to {@link Plans}, such as {@code Plans::drain}. */
    public interface Preview<P> {
        P ask(Plans plans, Offer.Ready offer) throws SourceException;
    }

    public ActionSheets(ViewContext context) {
        this.context = context;
    }

    /** The order is made in the background, since it may have many targets. */
    public void confirm(Supplier<WritePlan> order) {
        context.background()
                .call(() -> new Batch(order.get(), context.backend().actions(), context.background()), batch -> {
                    // A second click, made while the first was being prepared, must not stack a second dialog.
                    if (!context.dialogs().isOpen()) {
                        new ConfirmSheet(batch, context, null).open();
                    }
                });
    }

    /** Shows a form, and then the confirmation of the order that it makes. The form stays until that is done. */
    public FormSheet edit(String title, Form form, Sheet.Size size, Supplier<WritePlan> order) {
        FormSheet sheet = new FormSheet(title, form, size, context);
        sheet.button(
                        context.texts().get("confirm.review"),
                        () -> {
                            WritePlan made = order.get();
                            Batch batch = new Batch(made, context.backend().actions(), context.background());
                            new ConfirmSheet(batch, context, sheet::close).open();
                        },
                        "accent")
                .setId("review");
        sheet.open();
        return sheet;
    }

    /**
     * Reads from a server behind a dialog that says so, and then goes on with the answer on the FX thread. The dialog
     * shows a failure, and leaving it drops the answer.
     */
    public <T> void fetch(String title, Background.Question<T> call, Consumer<T> then) {
        Texts texts = context.texts();
        ShownNode state = ShownNode.of(Shown.marked(Mark.WAITING, texts.get("confirm.preparing")))
                .wrapping();
        Sheet sheet = new Sheet(title, state, Sheet.Size.NARROW);
        Runnable leave = () -> context.dialogs().close(sheet);
        sheet.setOnEscape(leave);
        context.dialogs().open(sheet, sheet.button(texts.get("confirm.close"), leave));
        context.background()
                .ask(
                        call,
                        answer -> {
                            if (sheet.getScene() != null) {
                                leave.run();
                                then.accept(answer);
                            }
                        },
                        reason -> state.set(Shown.marked(Mark.BAD, texts.get(reason))));
    }

    /** Asks the offer's server what a write would reach, behind the same dialog. A refused offer starts nothing. */
    public <P> void preview(String title, Offer offer, Preview<P> question, Consumer<P> then) {
        if (offer instanceof Offer.Ready ready) {
            fetch(title, () -> question.ask(context.backend().actions().plans(), ready), then);
        }
        offer.refusal()
                .ifPresent(why -> context.notices()
                        .accept(Shown.marked(Mark.WARNING, context.texts().get(why))));
    }

    public static Mark markOf(Outcome outcome) {
        return switch (outcome) {
            case DONE -> Mark.DONE;
            case PARTLY, UNKNOWN -> Mark.WARNING;
            case FAILED -> Mark.BAD;
            case NOT_SENT -> Mark.OFF;
        };
    }
}
