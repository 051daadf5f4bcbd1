package dev.pcmconsole.app.serving;

import dev.pcmconsole.app.detail.DetailBuilder;
import dev.pcmconsole.app.table.Column;
import dev.pcmconsole.app.table.Columns;
import dev.pcmconsole.app.table.TableSpec;
import dev.pcmconsole.app.text.Texts;
import dev.pcmconsole.app.ui.Presenter;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.query.ServingSchema;
import dev.pcmconsole.model.serving.ServingJob;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The Serving view. */
public final class ServingTable implements TableSpec<ServingJob> {
    private final Presenter show;
    private final Texts texts;

    public ServingTable(Presenter show) {
        this.show = show;
        texts = show.texts();
    }

    @Override
    public Schema<ServingJob> schema() {
        return ServingSchema.SERVING;
    }

    @Override
    public List<Column<ServingJob>> columns() {
        return new Columns<>(schema(), texts)
                .field("name", 160)
                .field("version", 80)
                .field("namespace", 110)
                .field("participant", 120)
                .field("health", 110)
                .field("available", 80)
                .field("desired", 80)
                .build();
    }

    /** The versions of one name stand together. */
    @Override
    public Comparator<ServingJob> defaultOrder() {
        return Stream.of("name", "participant", "namespace", "type", "version")
                .map(name -> schema().field(name).order(false))
                .reduce(Comparator::thenComparing)
                .orElseThrow()
                .thenComparing(Row::key);
    }

    @Override
    public String filterHint() {
        return "type:tf namespace:prod selector:tier=web";
    }

    @Override
    public String sourceHint() {
        return texts.get("serving.sourceHint");
    }

    @Override
    public void describe(ServingJob row, Fleet fleet, DetailBuilder detail) {
        detail.fact("field.participant", show.participant(row.participant())).ifKnown("field.address", row.address());
    }
}
