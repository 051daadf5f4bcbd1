package dev.pcmconsole.app.kit.federation;

import dev.pcmconsole.app.kit.action.ActionSheets;
import dev.pcmconsole.app.kit.action.PageAction;
import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.action.WritePlan;
import dev.pcmconsole.app.kit.form.Form;
import dev.pcmconsole.app.kit.form.Input;
import dev.pcmconsole.app.kit.ui.Sheet;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.FederationActions;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.services.backend.Actions;
import dev.pcmconsole.services.backend.Offer;
import dev.pcmconsole.services.text.Texts;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.control.TextField;

/** The buttons that open the forms for registering and editing tenants and participants. */
public final class FederationButtons {
    private FederationButtons() {}

    public static PageAction registerTenant(ViewContext context) {
        return registering(
                "federation.registerTenant",
                FederationActions.RegisterTenant.class,
                context,
                offers -> tenantForm(offers, context));
    }

    public static PageAction registerParticipant(ViewContext context) {
        return registering(
                "federation.registerParticipant",
                FederationActions.RegisterParticipant.class,
                context,
                offers -> ParticipantForm.register(offers, context));
    }

    /** Hidden for a participant that no gRPC coordinator lists. */
    public static RowAction<Participant> editParticipant(ViewContext context) {
        return RowAction.<Participant>single(
                        context.texts().get("federation.edit"),
                        FederationActions.EditParticipant.class,
                        context,
                        (row, offer) -> ParticipantForm.edit(row, offer, context))
                .when(row -> context.backend().actions().knows(FederationActions.EditParticipant.class, row))
                .onKey("E");
    }

    private static PageAction registering(
            String key, Class<? extends Action> type, ViewContext context, Consumer<List<Offer>> open) {
        Actions actions = context.backend().actions();
        return new PageAction(
                context.texts().get(key) + "…",
                fleet -> PageAction.refusalOf(actions.offers(type), Message.of("federation.noCoordinator")),
                () -> open.accept(actions.offers(type)));
    }

    private static void tenantForm(List<Offer> offers, ViewContext context) {
        Texts texts = context.texts();
        Form form = new Form(texts);
        CoordinatorChoice coordinator = CoordinatorChoice.in(form, offers);
        Input<TextField> name =
                form.text("federation.fact.name", "").required().hint(texts.get("federation.permanent"));
        Input<TextField> description = form.text("federation.fact.description", "");
        new ActionSheets(context)
                .edit(
                        texts.get("federation.registerTenant"),
                        form,
                        Sheet.Size.NARROW,
                        () -> WritePlan.of(
                                new FederationActions.RegisterTenant(name.text(), description.text()),
                                coordinator.offer()));
    }
}
