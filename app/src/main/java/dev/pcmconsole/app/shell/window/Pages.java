package dev.pcmconsole.app.shell.window;

import dev.pcmconsole.app.kit.table.TablePage;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.View;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.app.kit.ui.ViewId;
import dev.pcmconsole.app.view.ai.AiPage;
import dev.pcmconsole.app.view.alerts.AlertsTable;
import dev.pcmconsole.app.view.audit.AuditPage;
import dev.pcmconsole.app.view.connections.ConnectionsTable;
import dev.pcmconsole.app.view.gpus.GpusPage;
import dev.pcmconsole.app.view.history.HistoryPage;
import dev.pcmconsole.app.view.nodes.NodesTable;
import dev.pcmconsole.app.view.overview.OverviewPage;
import dev.pcmconsole.app.view.participants.ParticipantsTable;
import dev.pcmconsole.app.view.queues.QueuesTable;
import dev.pcmconsole.app.view.serving.ServingTable;
import dev.pcmconsole.app.view.tasks.TasksTable;
import dev.pcmconsole.app.view.tenants.TenantsTable;
import dev.pcmconsole.app.view.wall.WallPage;

/** The page of each view. A new view adds a line here. */
final class Pages {
    private Pages() {}

    static View make(ViewId view, ViewContext context) {
        Presenter show = context.presenter();
        return switch (view) {
            case OVERVIEW -> new OverviewPage(new ParticipantsTable(show), context);
            case PARTICIPANTS -> new TablePage<>(new ParticipantsTable(show), context);
            case TENANTS -> new TablePage<>(new TenantsTable(show), context);
            case QUEUES -> new TablePage<>(new QueuesTable(show), context);
            case NODES -> new TablePage<>(new NodesTable(show), context);
            case TASKS -> new TablePage<>(new TasksTable(show), context);
            case SERVING -> new TablePage<>(new ServingTable(show), context);
            case AI -> new AiPage(context);
            case ALERTS -> new TablePage<>(new AlertsTable(context), context);
            case HISTORY -> new HistoryPage(context);
            case WALL -> new WallPage(context);
            case AUDIT -> new AuditPage(context);
            case CONNECTIONS -> new TablePage<>(ConnectionsTable.spec(context), context);
            case GPUS -> new GpusPage(context);
        };
    }
}
