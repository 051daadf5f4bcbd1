package dev.pcmconsole.app.kit.table;

import dev.pcmconsole.app.kit.ui.EmptyState;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.insight.Coverage;
import dev.pcmconsole.services.text.Texts;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.kordamp.ikonli.feather.Feather;

/** What a table says about its own state. */
public final class TableWords {
    private static final int NAMED = 2;

    private TableWords() {}

    /** The warnings above a table whose rows are incomplete or old. */
    public static List<Shown> caveats(TableSpec<?> spec, Fleet fleet, Texts texts) {
        Coverage coverage = new Coverage(spec.schema().sourcesIn(fleet));
        List<SourceStatus> troubled = coverage.troubled();
        List<Shown> lines = new ArrayList<>();
        troubled.stream()
                .limit(NAMED)
                .forEach(source -> lines.add(Shown.marked(Mark.of(source.state()), trouble(source, texts))
                        .withAside(texts.get(source.messages().get(0)))));
        if (troubled.size() > NAMED) {
            lines.add(Shown.marked(
                    Mark.WARNING,
                    texts.get(
                            "table.moreTrouble",
                            troubled.size() - NAMED,
                            coverage.answering(),
                            coverage.sources().size())));
        }
        if (coverage.loading()
                && coverage.answering() == 0
                && !spec.schema().rows().apply(fleet).isEmpty()) {
            lines.add(Shown.marked(Mark.WAITING, texts.get("table.firstRows")));
        } else if (coverage.loading() && coverage.answering() > 0) {
            lines.add(Shown.marked(
                    Mark.WAITING,
                    texts.get(
                            "table.stillLoading",
                            coverage.answering(),
                            coverage.sources().size())));
        } else {
            spec.caveats(fleet).forEach(caveat -> lines.add(Shown.marked(Mark.UNKNOWN, texts.get(caveat))));
        }
        return lines;
    }

    public static EmptyState.Words whyEmpty(TableSpec<?> spec, Rows<?> rows, Texts texts) {
        Coverage coverage = new Coverage(spec.schema().sourcesIn(rows.fleet().whole()));
        if (rows.total() > 0) {
            return new EmptyState.Words(
                    Feather.FILTER, texts.get("table.noMatch"), texts.get("table.noMatch.why", rows.total()));
        }
        Optional<EmptyState.Words> own = spec.whyEmpty(rows.fleet());
        if (own.isPresent()) {
            return own.get();
        }
        if (coverage.loading()) {
            return loading(texts);
        }
        if (coverage.answering() == 0 && !coverage.troubled().isEmpty()) {
            return new EmptyState.Words(Feather.CLOUD_OFF, texts.get("table.failed"), texts.get("table.failed.why"));
        }
        if (!rows.fleet().scope().equals(Scope.ALL)) {
            return new EmptyState.Words(
                    Feather.FILTER, texts.get("table.outOfScope"), texts.get("table.outOfScope.why"));
        }
        return coverage.sources().isEmpty()
                ? new EmptyState.Words(Feather.LINK, texts.get("table.noSource"), spec.sourceHint())
                : new EmptyState.Words(Feather.INBOX, texts.get("table.empty"), spec.sourceHint());
    }

    public static EmptyState.Words loading(Texts texts) {
        return new EmptyState.Words(Feather.LOADER, texts.get("table.loading"), texts.get("table.loading.why"));
    }

    private static String trouble(SourceStatus source, Texts texts) {
        if (!source.state().failing()) {
            return texts.get("alerts.sourcePartial", source.name());
        }
        Instant lastGood = source.lastGood();
        return lastGood == null
                ? texts.get("table.missing", source.name())
                : texts.get("table.stale", source.name(), texts.formats().time(lastGood));
    }
}
