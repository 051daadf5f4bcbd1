package dev.pcmconsole.app.view.nodes;

import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.app.kit.workload.DrainButtons;
import dev.pcmconsole.model.action.NodeActions;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeState;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Drain, resume and down, for one node or many. */
final class NodeButtons {
    private static final Set<NodeState> OUT_OF_SERVICE =
            EnumSet.of(NodeState.DRAINING, NodeState.DRAINED, NodeState.DOWN, NodeState.UNAVAILABLE);

    private NodeButtons() {}

    static List<RowAction<Node>> of(ViewContext context) {
        return List.of(
                DrainButtons.gently(context).onKey("D"),
                RowAction.<Node>confirmed(context.texts().get("drain.resume.button"), new NodeActions.Resume(), context)
                        .when(node -> OUT_OF_SERVICE.contains(node.state()))
                        .unlessAlready(
                                node -> !OUT_OF_SERVICE.contains(node.state()) && node.state() != NodeState.UNKNOWN)
                        .onKey("R"),
                DrainButtons.down(context).onKey("Shift+D"));
    }
}
