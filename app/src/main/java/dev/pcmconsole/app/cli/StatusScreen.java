package dev.pcmconsole.app.cli;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertCheck;
import dev.pcmconsole.model.alert.AlertRule;
import dev.pcmconsole.model.alert.AlertState;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.insight.Totals;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.services.config.Config;
import dev.pcmconsole.services.text.Formats;
import dev.pcmconsole.services.text.Texts;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The text of {@code status}. It fits one screen, however large the federation is. */
final class StatusScreen {
    private static final int SOURCES_LISTED = 8;
    private static final int NOTES_LISTED = 3;
    private static final int ALERTS_LISTED = 10;

    private final Terminal terminal;
    private final Texts texts;
    private final Formats formats;

    StatusScreen(Terminal terminal) {
        this.terminal = terminal;
        texts = terminal.texts();
        formats = texts.formats();
    }

    void print(Fleet fleet, Config config) {
        terminal.line(
                config.demo()
                        ? Message.of("cli.status.demoTitle", fleet.time())
                        : Message.of(
                                "cli.status.title", fleet.time(), config.file().toString()));
        if (fleet.sources().isEmpty()) {
            terminal.line(Message.of("cli.noConnections"));
            return;
        }
        Totals totals = Totals.of(fleet);
        heading(Message.of("cli.status.sources", totals.answeringSources(), totals.sources()));
        sources(fleet.sources());
        heading(Message.of("cli.status.totals", totals.covered(), totals.participants()));
        totals(totals);
        attention(fleet);
        if (ExitStatus.of(fleet.sources()) != ExitStatus.OK) {
            heading(Message.of("cli.status.seeDoctor"));
        }
    }

    /**
     * Where not all sources fit, the healthy ones that were only found through a coordinator are folded into a count
     * first.
     */
    private void sources(List<SourceStatus> sources) {
        Predicate<SourceStatus> troubled = source -> source.state() != SourceState.OK;
        List<SourceStatus> named = sources.stream()
                .filter(source -> sources.size() <= SOURCES_LISTED || !source.followed() || troubled.test(source))
                .sorted(Comparator.comparing((SourceStatus source) -> !troubled.test(source))
                        .thenComparing(SourceStatus::followed))
                .limit(SOURCES_LISTED)
                .toList();
        TextTable table = TextTable.indented();
        named.forEach(source -> table.add(source.name(), source.type(), Names.of(source.state()), source.address()));
        record Group(boolean followed, String type, SourceState state) {}
        sources.stream()
                .filter(source -> !named.contains(source))
                .collect(Collectors.groupingBy(
                        source -> new Group(source.followed(), source.type(), source.state()),
                        LinkedHashMap::new,
                        Collectors.counting()))
                .forEach((group, count) -> table.add(
                        group.followed()
                                ? texts.get("cli.status.followed", count)
                                : texts.get("cli.status.more", count),
                        group.type(),
                        Names.of(group.state())));
        table.print(terminal);
        List<Message> notes = sources.stream()
                .flatMap(source ->
                        source.notes().stream().map(note -> Message.of("cli.sourceNote", source.name(), note)))
                .toList();
        notes.stream().limit(NOTES_LISTED).forEach(this::indented);
        rest(notes.size() - NOTES_LISTED);
    }

    private void totals(Totals totals) {
        TextTable table = TextTable.indented();
        table.add(
                texts.word(RowKind.PARTICIPANTS),
                texts.get(
                        "cli.status.participants",
                        totals.online(),
                        totals.participants(),
                        totals.late(),
                        totals.offline()));
        table.add(texts.get("cli.status.cpus"), pool(totals.cpus()));
        table.add(texts.word(RowKind.GPUS), pool(totals.gpus()));
        table.add(
                texts.get("cli.status.load"),
                totals.measuredGpus() == 0
                        ? Formats.UNKNOWN
                        : texts.get(
                                "cli.status.loadOver",
                                formats.quantity(totals.gpuLoad(), Unit.PERCENT),
                                totals.measuredGpus(),
                                totals.idleGpus()));
        String tasks =
                texts.get("cli.status.tasks", formats.number(totals.running()), formats.number(totals.pending()));
        table.add(
                texts.word(RowKind.TASKS),
                totals.staleTasks() == 0 ? tasks : texts.get("cli.status.staleTasks", tasks, totals.staleTasks()));
        table.print(terminal);
    }

    private String pool(Pool pool) {
        return pool.total() == null
                ? Formats.UNKNOWN
                : texts.get(
                        "cli.status.pool",
                        formats.number(pool.used()),
                        formats.number(pool.free()),
                        formats.number(pool.total()));
    }

    private void attention(Fleet fleet) {
        List<Alert> alerts = fleet.alerts();
        Message none = fleet.alertCheck().equals(AlertCheck.CURRENT)
                ? Message.of("cli.status.calm")
                : Message.of("alerts.incomplete.why");
        heading(alerts.isEmpty() ? none : Message.of("cli.status.attention", alerts.size()));
        TextTable table = TextTable.indented();
        for (Alert alert : alerts.subList(0, Math.min(ALERTS_LISTED, alerts.size()))) {
            String line = texts.get(alert.message());
            // One round cannot tell since when a source has been failing.
            boolean dated = alert.finding().since() != null && alert.finding().rule() != AlertRule.SOURCE_FAILING;
            table.add(
                    alert.state() == AlertState.PENDING ? texts.word(alert.state()) : texts.word(alert.severity()),
                    dated ? texts.get("cli.status.since", line, formats.age(alert.since())) : line);
        }
        table.print(terminal);
        rest(alerts.size() - ALERTS_LISTED);
    }

    private void rest(int count) {
        if (count > 0) {
            indented(Message.of("cli.status.more", count));
        }
    }

    private void indented(Message message) {
        terminal.line("  " + texts.get(message));
    }

    private void heading(Message message) {
        terminal.line("");
        terminal.line(message);
    }
}
