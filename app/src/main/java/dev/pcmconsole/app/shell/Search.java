package dev.pcmconsole.app.shell;

import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.query.Field;
import dev.pcmconsole.model.query.Filter;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.query.WorkSchemas;
import dev.pcmconsole.model.task.JobArrays;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the search box finds for a text. It goes over each kind of row once, and belongs off the FX thread. */
final class Search {
    private static final int PER_KIND = 4;
    private static final int MOST_HITS = 16;
    private static final int SHORTEST_UUID = 4;
    private static final Pattern JOB_ID =
            Pattern.compile("\\d{1,20}(_\\d{1,9})?|\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    /** Any place but between two Latin letters or digits. Chinese has no spaces, so it matches anywhere. */
    private static final String NOT_INSIDE_A_WORD = "(?!(?<=[\\p{IsLatin}\\d])[\\p{IsLatin}\\d])";

    /** It leads to a link, or else runs a command. {@code exact} hits come first. */
    record Hit(Shown label, boolean exact, @Nullable Link link, Runnable command) {}

    private final String wanted;
    private final Fleet fleet;
    private final Texts texts;
    private final List<Hit> hits = new ArrayList<>();

    private Search(String wanted, Fleet fleet, Texts texts) {
        this.wanted = wanted;
        this.fleet = fleet;
        this.texts = texts;
    }

    static List<Hit> find(String typed, List<Command> commands, Fleet fleet, Texts texts) {
        Search search = new Search(Names.lower(typed.strip()), fleet, texts);
        if (search.wanted.isEmpty()) {
            return List.of();
        }
        search.findCommands(commands);
        search.findArrays();
        search.findTasksBy("user", "shell.search.user", task -> task.user() == null ? List.of() : List.of(task.user()));
        for (RowKind kind : RowKind.values()) {
            search.findRows(Schema.of(kind));
        }
        search.findTasksBy(
                "tenant", "shell.search.tenant", task -> task.tenant() == null ? List.of() : List.of(task.tenant()));
        search.findTasksBy("hosts", "shell.search.node", Task::hosts);
        search.offerFinished();
        return search.hits.stream()
                .sorted(Comparator.comparing(hit -> !hit.exact()))
                .limit(MOST_HITS)
                .toList();
    }

    private void findCommands(List<Command> commands) {
        List<Pattern> words = Stream.of(wanted.split("\\s+"))
                .map(word -> Pattern.compile(NOT_INSIDE_A_WORD + Pattern.quote(word)))
                .toList();
        commands.stream()
                .filter(command -> words.stream()
                        .allMatch(word ->
                                word.matcher(Names.lower(command.label())).find()))
                .forEach(command -> hits.add(new Hit(
                        Shown.text(command.label()).withAside(command.keyText()), false, null, command.action())));
    }

    /** Accounting is asked only when this is chosen, and not at each digit. */
    private void offerFinished() {
        if (JOB_ID.matcher(wanted).matches()) {
            add(
                    texts.get("accounting.search", wanted),
                    "",
                    true,
                    Link.toRows(RowKind.TASKS, Filter.term(WorkSchemas.JOB, wanted)));
        }
    }

    /** An array's number leads to all its rows, with one chosen that its actions apply to. */
    private void findArrays() {
        String prefix = wanted.replaceFirst("_\\*?$", "") + "_";
        Map<ParticipantRef, List<Task>> arrays = new LinkedHashMap<>();
        for (Task task : fleet.tasks()) {
            if (task.arrayId() != null && task.arrayId().startsWith(prefix) && task.participant() != null) {
                arrays.computeIfAbsent(task.participant(), place -> new ArrayList<>())
                        .add(task);
            }
        }
        arrays.forEach((place, rows) -> {
            Task lead = Collections.min(
                    rows, Comparator.comparing(task -> task.state().finished() || task.gone()));
            add(
                    texts.get("shell.search.array", JobArrays.number(lead), lead.name(), place.name()),
                    Objects.toString(lead.user(), ""),
                    true,
                    new Link(
                            RowKind.TASKS,
                            lead.key(),
                            Filter.on(place, fleet) + " " + Filter.term("arrayId", prefix + "*")));
        });
    }

    /** A user, a tenant or a node leads to its tasks. */
    private void findTasksBy(String field, String labelKey, Function<Task, List<String>> values) {
        Map<String, Integer> counts = new HashMap<>();
        for (Task task : fleet.tasks()) {
            for (String value : values.apply(task)) {
                counts.merge(value, 1, Integer::sum);
            }
        }
        counts.keySet().stream()
                .filter(value -> Names.lower(value).contains(wanted))
                .sorted(Comparator.comparingInt(String::length).thenComparing(Names::compare))
                .limit(PER_KIND)
                .forEach(value -> add(
                        texts.get(labelKey, value),
                        texts.get("table.rows", counts.getOrDefault(value, 0)),
                        value.equalsIgnoreCase(wanted),
                        Link.toRows(RowKind.TASKS, Filter.term(field, value))));
    }

    private <R extends Row> void findRows(Schema<R> schema) {
        Predicate<R> hasId = idTest(schema);
        List<R> identified = new ArrayList<>();
        List<R> shortest = new ArrayList<>();
        int named = 0;
        for (R row : schema.rows().apply(fleet)) {
            if (hasId.test(row) && identified.size() < PER_KIND) {
                identified.add(row);
            } else if (Names.lower(row.name()).contains(wanted)) {
                named++;
                keepIfShort(row, shortest);
            }
        }
        // A part of a UUID may be no more than a few digits that happen to match.
        identified.forEach(
                row -> addRow(schema.kind(), row, !(row instanceof Gpu) || wanted.length() > 2 * SHORTEST_UUID));
        shortest.forEach(row -> addRow(schema.kind(), row, row.name().equalsIgnoreCase(wanted)));
        if (named > PER_KIND && schema.kind() == RowKind.TASKS) {
            add(
                    texts.get("shell.search.named", wanted),
                    texts.get("table.rows", named),
                    shortest.get(0).name().equalsIgnoreCase(wanted),
                    Link.toRows(RowKind.TASKS, Filter.term("name", "*" + wanted + "*")));
        }
    }

    private <R extends Row> Predicate<R> idTest(Schema<R> schema) {
        if (schema.kind() == RowKind.GPUS) {
            String uuid = Gpu.keyOf(wanted);
            return row -> uuid.length() >= SHORTEST_UUID && row.key().startsWith(uuid);
        }
        Field<R> id = schema.find("id").orElse(null);
        return row -> (id != null && wanted.equalsIgnoreCase(id.plain(row)))
                || (row instanceof Task task
                        && (wanted.equalsIgnoreCase(task.coordinatorId()) || JobArrays.standsFor(task, wanted)));
    }

    /** Keeps the few rows with the shortest names, which fit the text best, without sorting all that match. */
    private static <R extends Row> void keepIfShort(R row, List<R> shortest) {
        int place = shortest.size();
        while (place > 0 && shortest.get(place - 1).name().length() > row.name().length()) {
            place--;
        }
        if (place < PER_KIND) {
            shortest.add(place, row);
            shortest.subList(Math.min(PER_KIND, shortest.size()), shortest.size())
                    .clear();
        }
    }

    private void addRow(RowKind kind, Row row, boolean exact) {
        String path = Stream.of(texts.word(kind), row.participantName(), row.label())
                .filter(Objects::nonNull)
                .distinct()
                .collect(Collectors.joining(" › "));
        String aside = row instanceof Task task
                ? (task.user() == null ? "" : task.user() + " · ")
                        + new Presenter(texts).state(task).text()
                : "";
        add(path, aside, exact, Link.toRow(kind, row.key()));
    }

    private void add(String label, String aside, boolean exact, Link link) {
        hits.add(new Hit(Shown.text(label).withAside(aside), exact, link, () -> {}));
    }
}
