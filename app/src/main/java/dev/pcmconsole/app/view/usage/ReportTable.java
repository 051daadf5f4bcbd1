package dev.pcmconsole.app.view.usage;

import dev.pcmconsole.app.kit.table.TableSpec;
import dev.pcmconsole.app.kit.ui.EmptyState;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.model.Row;
import java.util.Optional;
import java.util.function.Supplier;

/** A table of the usage report, which says so while that is being read. */
interface ReportTable<R extends Row> extends TableSpec<R> {
    Supplier<Optional<EmptyState.Words>> loading();

    /** What it says when the report has been read, and has no row for it. */
    EmptyState.Words nothing();

    @Override
    default boolean stillReading() {
        return loading().get().isPresent();
    }

    @Override
    default Optional<EmptyState.Words> whyEmpty(ScopedFleet fleet) {
        return loading().get().or(() -> Optional.of(nothing()));
    }
}
