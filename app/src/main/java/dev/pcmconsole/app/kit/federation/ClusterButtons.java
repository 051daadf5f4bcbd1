package dev.pcmconsole.app.kit.federation;

import dev.pcmconsole.app.kit.action.ActionSheets;
import dev.pcmconsole.app.kit.action.PageAction;
import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.action.WritePlan;
import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.form.Form;
import dev.pcmconsole.app.kit.ui.Sheet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.ai.Adapter;
import dev.pcmconsole.model.ai.Cluster;
import dev.pcmconsole.model.ai.ClusterActions;
import dev.pcmconsole.model.ai.ClusterField;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.services.backend.Offer;
import dev.pcmconsole.services.text.Texts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javafx.scene.control.ComboBox;

/** Adding, editing and removing the clusters of a REST coordinator. */
public final class ClusterButtons {
    private ClusterButtons() {}

    public static List<RowAction<Participant>> of(ViewContext context) {
        Texts texts = context.texts();
        return List.of(
                RowAction.<Participant>single(
                                texts.get("clusters.edit"),
                                ClusterActions.Edit.class,
                                context,
                                (row, offer) -> edit(row, offer, context))
                        .onKey("Shift+E")
                        .when(row -> row.cluster() != null),
                RowAction.<Participant>single(
                                texts.get("clusters.remove"),
                                ClusterActions.Remove.class,
                                context,
                                (row, offer) -> new ActionSheets(context)
                                        .confirm(() -> WritePlan.of(new ClusterActions.Remove(), offer)
                                                .confirmedBy(row.name())
                                                .asDestructive()))
                        .when(row -> row.cluster() != null)
                        .asDestructive()
                        .onKey("Delete"));
    }

    public static PageAction add(ViewContext context) {
        return new PageAction(
                context.texts().get("clusters.add"),
                fleet -> PageAction.refusalOf(
                        context.backend().actions().offers(ClusterActions.Add.class), Message.of("clusters.noSource")),
                () -> openAdd(context));
    }

    /** What a participant's detail pane says of its cluster. */
    public static void describe(Participant row, DetailBuilder detail) {
        Cluster cluster = row.cluster();
        if (cluster != null) {
            detail.section("clusters.section")
                    .fact(
                            "clusters.adapter",
                            Shown.text(cluster.adapter().name())
                                    .withAside(cluster.adapter().connection()))
                    .ifKnown("clusters.driver", Names.blankToNull(cluster.field(ClusterField.NAME)))
                    .ifKnown("clusters.field.region", Names.blankToNull(cluster.field(ClusterField.REGION)))
                    .ifKnown("clusters.field.description", Names.blankToNull(cluster.field(ClusterField.DESCRIPTION)));
        }
    }

    private static void edit(Participant row, Offer offer, ViewContext context) {
        ClusterForm fields = new ClusterForm(new Form(context.texts()), row.cluster(), context.texts());
        new ActionSheets(context)
                .edit(
                        context.texts().get("clusters.edit.title", row.name()),
                        fields.form,
                        Sheet.Size.WIDE,
                        () -> WritePlan.of(
                                new ClusterActions.Edit(fields.changes()),
                                fields.changes().isEmpty()
                                        ? new Offer.Refused(
                                                row.label(), row.ref(), Message.of("clusters.nothingChanged"))
                                        : offer));
    }

    private static void openAdd(ViewContext context) {
        Texts texts = context.texts();
        Map<Adapter, Offer> offers = new LinkedHashMap<>();
        for (Offer offer : context.backend().actions().offers(ClusterActions.Add.class)) {
            if (offer instanceof Offer.Ready ready) {
                context.backend()
                        .aiLibrary()
                        .adapters(ready.source().name())
                        .forEach(adapter -> offers.put(adapter, offer));
            }
        }
        List<Adapter> adapters = List.copyOf(offers.keySet());
        Form form = new Form(texts);
        ComboBox<Adapter> adapter = form.choice(
                        "clusters.adapter",
                        adapters,
                        adapters.size() == 1 ? adapters.get(0) : null,
                        one -> String.join(" · ", one.name(), texts.word(one.type()), one.connection()))
                .required()
                .control();
        ClusterForm fields = new ClusterForm(form, null, texts);
        new ActionSheets(context)
                .edit(
                        texts.get("rest.action.addCluster"),
                        form,
                        Sheet.Size.WIDE,
                        () -> WritePlan.of(
                                new ClusterActions.Add(adapter.getValue(), fields.changes()),
                                Objects.requireNonNull(offers.get(adapter.getValue()))));
    }
}
