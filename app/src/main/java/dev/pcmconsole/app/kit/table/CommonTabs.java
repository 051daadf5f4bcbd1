package dev.pcmconsole.app.kit.table;

import dev.pcmconsole.app.kit.chart.ChartsTab;
import dev.pcmconsole.app.kit.detail.DetailTab;
import dev.pcmconsole.app.kit.detail.RecordTab;
import dev.pcmconsole.app.kit.history.EventsTab;
import dev.pcmconsole.app.kit.logs.LogsTab;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.RowKind;
import java.util.List;

/** The tabs that every detail pane of the fleet's rows has, where the row's sources can fill them. */
public final class CommonTabs {
    private CommonTabs() {}

    public static List<DetailTab> of(RowKind kind, ViewContext context) {
        return List.of(
                new LogsTab(context),
                new ChartsTab(context),
                new EventsTab(kind, context),
                new RecordTab(kind, context));
    }
}
