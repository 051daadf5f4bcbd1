package dev.pcmconsole.app.kit.workload;

import dev.pcmconsole.app.kit.action.ActionSheets;
import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.action.WritePlan;
import dev.pcmconsole.app.kit.form.Form;
import dev.pcmconsole.app.kit.form.Input;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Sheet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.action.DrainByEviction;
import dev.pcmconsole.model.action.NodeActions;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.services.backend.Actions;
import dev.pcmconsole.services.backend.Offer;
import dev.pcmconsole.services.backend.Plans;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.control.TextField;

/** The ways to take a node out of service. A node is offered only those of its scheduler. */
public final class DrainButtons {
    private DrainButtons() {}

    /** Slurm's way: running jobs go on, and no new one starts. */
    public static RowAction<Node> gently(ViewContext context) {
        Actions actions = context.backend().actions();
        return RowAction.<Node>asking(
                        context.texts().get("drain.button"),
                        NodeActions.Drain.class,
                        context,
                        (nodes, offers) -> askWhy(offers, false, context))
                .unlessAlready(node -> node.state() == NodeState.DRAINING || node.state() == NodeState.DRAINED)
                .when(node -> !actions.knows(DrainByEviction.class, node));
    }

    /** Slurm's way for a node that cannot wait: its jobs end. */
    public static RowAction<Node> down(ViewContext context) {
        return RowAction.<Node>asking(
                        context.texts().get("drain.down.button"),
                        NodeActions.Down.class,
                        context,
                        (nodes, offers) -> askWhy(offers, true, context))
                .when(node -> context.backend().actions().knows(NodeActions.Down.class, node))
                .unlessAlready(node -> node.state() == NodeState.DOWN)
                .asDestructive();
    }

    /** Kubernetes' way, one node at a time: pods evicted from one of several would land on the next. */
    public static RowAction<Node> byEviction(ViewContext context) {
        ActionSheets sheets = new ActionSheets(context);
        Texts texts = context.texts();
        return RowAction.<Node>single(
                        texts.get("drain.button"),
                        DrainByEviction.class,
                        context,
                        (node, offer) -> sheets.preview(
                                texts.get("kubeaction.drain.title"),
                                offer,
                                Plans::drain,
                                drain -> sheets.confirm(() -> planOf(drain, node, offer, texts))))
                .when(node -> context.backend().actions().knows(DrainByEviction.class, node))
                .asDestructive();
    }

    private static WritePlan planOf(DrainByEviction drain, Node node, Offer offer, Texts texts) {
        List<Shown> notes = new ArrayList<>();
        notes.add(Shown.text(texts.get("kubeaction.drain.about", drain.timeLimit())));
        for (DrainByEviction.Hit hit : drain.workloads()) {
            String name = hit.name() + " · "
                    + texts.get("kubeaction.drain.pods", hit.pods().size());
            String why = Stream.concat(hit.losses().stream(), hit.cautions().stream())
                    .map(texts::get)
                    .collect(Collectors.joining(" "));
            notes.add(
                    why.isEmpty()
                            ? Shown.marked(Mark.RUNNING, name)
                            : Shown.marked(hit.losses().isEmpty() ? Mark.WARNING : Mark.BAD, name + " — " + why));
        }
        drain.remarks().forEach(remark -> notes.add(Shown.marked(Mark.PAUSED, texts.get(remark))));
        WritePlan plan = WritePlan.of(drain, offer).asDestructive().withNotes(notes);
        return drain.losesSomething() ? plan.confirmedBy(node.name()) : plan;
    }

    private static void askWhy(List<Offer> offers, boolean down, ViewContext context) {
        Texts texts = context.texts();
        Form form = new Form(texts);
        Input<TextField> reason = form.text("drain.fact.reason", "")
                .required()
                .hint(down ? texts.get("drain.down.hint") : texts.get("drain.hint"));
        String title = offers.size() == 1
                ? texts.get(
                        down ? "drain.down.named" : "drain.named", offers.get(0).label())
                : texts.get(down ? "drain.down.many" : "drain.many", offers.size());
        new ActionSheets(context)
                .edit(
                        title,
                        form,
                        Sheet.Size.NARROW,
                        () -> down
                                ? WritePlan.of(new NodeActions.Down(reason.text()), offers)
                                        .asDestructive()
                                : WritePlan.of(new NodeActions.Drain(reason.text()), offers));
    }
}
