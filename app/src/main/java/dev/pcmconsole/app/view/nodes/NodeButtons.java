package dev.pcmconsole.app.view.nodes;

import dev.pcmconsole.app.kit.action.ActionSheets;
import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.action.WritePlan;
import dev.pcmconsole.app.kit.form.Form;
import dev.pcmconsole.app.kit.form.Input;
import dev.pcmconsole.app.kit.ui.Sheet;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.action.NodeActions;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.services.backend.Actions;
import dev.pcmconsole.services.backend.Offer;
import dev.pcmconsole.services.text.Texts;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import javafx.scene.control.TextField;

/** Drain and resume, for one node or many. */
final class NodeButtons {
    private static final Set<NodeState> OUT_OF_SERVICE =
            EnumSet.of(NodeState.DRAINING, NodeState.DRAINED, NodeState.DOWN, NodeState.UNAVAILABLE);

    private NodeButtons() {}

    static List<RowAction<Node>> of(ViewContext context) {
        Actions actions = context.backend().actions();
        return List.of(
                RowAction.<Node>batch(
                                context.texts().get("drain.button"),
                                node -> actions.offer(NodeActions.Drain.class, node)
                                        .refusal(),
                                chosen -> new ActionSheets(context)
                                        .fetch(
                                                context.texts().get("drain.title"),
                                                () -> chosen.withLeftOut(chosen.rows().stream()
                                                        .map(node -> actions.offer(NodeActions.Drain.class, node))),
                                                offers -> askWhy(offers, context)))
                        .unlessAlready(node -> node.state() == NodeState.DRAINING || node.state() == NodeState.DRAINED)
                        .onKey("D"),
                RowAction.<Node>confirmed(context.texts().get("drain.resume.button"), new NodeActions.Resume(), context)
                        .when(node -> OUT_OF_SERVICE.contains(node.state()))
                        .unlessAlready(
                                node -> !OUT_OF_SERVICE.contains(node.state()) && node.state() != NodeState.UNKNOWN)
                        .onKey("R"));
    }

    private static void askWhy(List<Offer> offers, ViewContext context) {
        Texts texts = context.texts();
        Form form = new Form(texts);
        Input<TextField> reason = form.text("drain.fact.reason", "").required().hint(texts.get("drain.hint"));
        String title = offers.size() == 1
                ? texts.get("drain.named", offers.get(0).label())
                : texts.get("drain.many", offers.size());
        new ActionSheets(context)
                .edit(title, form, Sheet.Size.NARROW, () -> WritePlan.of(new NodeActions.Drain(reason.text()), offers));
    }
}
