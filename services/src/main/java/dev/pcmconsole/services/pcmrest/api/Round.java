package dev.pcmconsole.services.pcmrest.api;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.source.Skipped;
import dev.pcmconsole.services.source.SourceException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What went wrong, and what is worth saying, in one round of reading. A list that fails does not stop the others. */
public final class Round {
    private final List<Message> problems = new ArrayList<>();
    private final List<Message> notes = new ArrayList<>();
    private final List<Message> taskCaveats = new ArrayList<>();
    private final List<String> absent = new ArrayList<>();
    private final Set<Route> failed = EnumSet.noneOf(Route.class);
    private final Map<Route, Skipped> skipped = new EnumMap<>(Route.class);
    private @Nullable SourceException firstFailure;
    private boolean answered;

    public interface Step {
        void run() throws SourceException;
    }

    /** A server that is out of reach at the first call is not asked again for each list. */
    public void read(Route route, Step step) throws SourceException {
        try {
            step.run();
            answered = true;
        } catch (NotOffered e) {
            absent.add(e.path);
        } catch (SourceException e) {
            if (!answered && e.state() == SourceState.UNREACHABLE) {
                throw e;
            }
            failed.add(route);
            firstFailure = Objects.requireNonNullElse(firstFailure, e);
            problems.add(Message.of("rest.lost", route.path, e.reason()));
        }
    }

    public void requireAnswer() throws SourceException {
        if (!answered) {
            throw Objects.requireNonNullElseGet(firstFailure, () -> SourceException.error(Message.of("rest.noRoutes")));
        }
    }

    /** The origin of a row from that route, which is marked as old if the route has just failed. */
    public List<Origin> origin(String source, String ref, Route route) {
        return List.of(new Origin(source, ref, failed.contains(route)));
    }

    public boolean failed(Route route) {
        return failed.contains(route);
    }

    public void skip(Route route, String missingField) {
        skipped.computeIfAbsent(route, key -> new Skipped(key.path)).add(missingField + " = \"\"");
    }

    /** Keeps the first record of an id. A later one that differs from it is a loss, which is reported. */
    public <T> void putFirst(Route route, Map<String, T> records, String id, T record) {
        T first = records.putIfAbsent(id, record);
        if (first != null && !first.equals(record)) {
            skipped.computeIfAbsent(route, key -> new Skipped(key.path)).repeated(id);
        }
    }

    public void problem(Message problem) {
        problems.add(problem);
    }

    public void taskCaveat(Message note) {
        notes.add(note);
        taskCaveats.add(note);
    }

    public List<Message> taskCaveats() {
        return taskCaveats;
    }

    public List<Message> problems() {
        return Stream.concat(problems.stream(), skipped.values().stream().flatMap(list -> list.problem().stream()))
                .toList();
    }

    public List<Message> notes() {
        return absent.isEmpty()
                ? notes
                : Stream.concat(notes.stream(), Stream.of(Message.of("rest.notOffered", String.join(", ", absent))))
                        .toList();
    }
}
