package dev.pcmconsole.app.kit.table;

import dev.pcmconsole.app.kit.group.GroupIndex;
import dev.pcmconsole.app.kit.group.Grouping;
import dev.pcmconsole.app.kit.group.OpenGroups;
import dev.pcmconsole.app.kit.group.Outline;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.query.Field;
import dev.pcmconsole.model.query.Filter;
import dev.pcmconsole.services.system.Threads;
import dev.pcmconsole.services.text.Texts;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sorts, filters and groups a table's rows in the background, and keeps what the next request can use again. It takes
 * one request at a time.
 */
final class RowFinder<R extends Row> {
    /** The table's state at one moment. {@code order} is that of {@code sort}. */
    record Request<R>(
            ScopedFleet fleet,
            int question,
            @Nullable Enum<?> tab,
            Filter<R> filter,
            TableModel.@Nullable Sort sort,
            Comparator<R> order,
            @Nullable Grouping<R> grouping,
            OpenGroups open) {}

    private final TableSpec<R> spec;
    private final List<Column<R>> columns;
    private final Texts texts;

    private Map<Enum<?>, Integer> counts = Map.of();
    private Ordering<R> ordering = Ordering.empty();
    private ColumnSurvey survey = ColumnSurvey.NONE;
    private List<R> surveyed = List.of();
    private @Nullable GroupIndex<R> groups;
    private @Nullable Request<R> last;
    private @Nullable Thread preparing;

    RowFinder(TableSpec<R> spec, List<Column<R>> columns, Texts texts) {
        this.spec = spec;
        this.columns = columns;
        this.texts = texts;
    }

    /** Fleets are compared by identity, since comparing their records would visit every row. */
    @SuppressWarnings("ReferenceEquality")
    synchronized Rows<R> find(Request<R> request) {
        ScopedFleet fleet = request.fleet();
        List<R> all = spec.rows(fleet);
        boolean sameSort = last != null && Objects.equals(last.sort(), request.sort());
        Ordering<R> sorted = sameSort && ordering.isOf(all)
                ? ordering
                : ordering.next(all, request.order(), sameSort && dependsOnRowAlone(request.sort()), spec.schema());
        Field.Choice<R, ?> tabs = spec.tabs().orElse(null);
        if (last == null || last.fleet() != fleet || sorted != ordering || last.grouping() != request.grouping()) {
            groups = null;
        }
        if (sorted != ordering) {
            Optional.ofNullable(preparing).ifPresent(Thread::interrupt);
            // Even an ended thread holds its task, and so the rows.
            preparing = null;
            if (all.size() >= Ordering.LARGE) {
                preparing = Threads.yielding("search").newThread(sorted::prepareSearch);
                preparing.start();
            }
            ordering = sorted;
            counts = tabs == null ? Map.of() : count(all, tabs);
            boolean sameScope = last != null && last.fleet().scope().equals(fleet.scope());
            survey = sameScope ? survey.next(columns, all, surveyed) : ColumnSurvey.NONE.next(columns, all, List.of());
            surveyed = all;
        }
        last = request;
        Enum<?> tab = request.tab();
        Ordering.Kept<R> kept = sorted.keep(
                tabs == null || tab == null
                        ? request.filter()
                        : request.filter().after(row -> tab.equals(tabs.value().apply(row))));
        return new Rows<>(
                fleet,
                request.question(),
                kept.rows(),
                kept.positions(),
                tab == null ? all.size() : counts.getOrDefault(tab, 0),
                counts,
                TableWords.caveats(spec, fleet.scoped(), texts),
                survey,
                outline(request, kept));
    }

    /** A column that is drawn every second can change while its row does not. */
    private boolean dependsOnRowAlone(TableModel.@Nullable Sort sort) {
        return sort == null
                || columns.stream()
                        .noneMatch(column -> column.ticks() && column.id().equals(sort.column()));
    }

    private Outline outline(Request<R> request, Ordering.Kept<R> kept) {
        Grouping<R> grouping = request.grouping();
        if (grouping == null) {
            return Outline.flat(kept.rows());
        }
        if (groups == null) {
            groups = new GroupIndex<>(
                    ordering.sorted(),
                    grouping,
                    spec.totals(texts),
                    request.fleet().freshness()::isStale);
        }
        TableModel.Sort sort = request.sort();
        return groups.outline(
                kept.positionOfRank(),
                request.open(),
                sort == null ? null : sort.column(),
                sort != null && sort.descending());
    }

    private static <R> Map<Enum<?>, Integer> count(List<R> rows, Field.Choice<R, ?> tabs) {
        Enum<?>[] values = tabs.type().getEnumConstants();
        int[] counts = new int[values.length];
        rows.forEach(row -> counts[tabs.value().apply(row).ordinal()]++);
        return Stream.of(values).collect(Collectors.toMap(value -> value, value -> counts[value.ordinal()]));
    }
}
