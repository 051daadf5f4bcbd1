package dev.pcmconsole.app.view.adapters;

import dev.pcmconsole.app.kit.action.PageAction;
import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.federation.ClusterButtons;
import dev.pcmconsole.app.kit.table.Column;
import dev.pcmconsole.app.kit.table.Columns;
import dev.pcmconsole.app.kit.table.TableSpec;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.ai.ListedAdapter;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.query.SiteSchemas;
import dev.pcmconsole.services.text.Texts;
import java.util.Comparator;
import java.util.List;

/** The Adapters view. */
public final class AdaptersTable implements TableSpec<ListedAdapter> {
    private final Presenter show;
    private final Texts texts;

    public AdaptersTable(Presenter show) {
        this.show = show;
        texts = show.texts();
    }

    @Override
    public Schema<ListedAdapter> schema() {
        return SiteSchemas.ADAPTERS;
    }

    @Override
    public List<Column<ListedAdapter>> columns() {
        return new Columns<>(schema(), texts)
                .field("name", 160)
                .field("type", 80)
                .field("server", 260)
                .field("version", 80)
                .field("clusters", 330)
                .build();
    }

    @Override
    public Comparator<ListedAdapter> defaultOrder() {
        return schema().field("name").order(false).thenComparing(ListedAdapter::key);
    }

    @Override
    public List<PageAction> pageActions(ViewContext context) {
        return List.of(ClusterButtons.add(context));
    }

    @Override
    public String filterHint() {
        return "type:ai";
    }

    @Override
    public String sourceHint() {
        return texts.get("clusters.adapters.sourceHint");
    }

    @Override
    public void describe(ListedAdapter row, Fleet fleet, DetailBuilder detail) {
        detail.fact("field.type", Shown.text(texts.word(row.adapter().type())))
                .fact("field.id", Shown.code(row.adapter().id()))
                .ifKnown("field.server", Shown.code(row.server()))
                .ifKnown("field.version", row.version())
                .section("field.clusters");
        for (ParticipantRef cluster : row.clusters()) {
            detail.item(
                    show.participant(cluster),
                    fleet.participant(cluster.key()).map(show::state).orElse(Shown.NOTHING));
        }
    }
}
