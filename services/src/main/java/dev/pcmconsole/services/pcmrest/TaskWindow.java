package dev.pcmconsole.services.pcmrest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.source.SourceException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The newest tasks, whatever their age. A short list is read whole in each round. Of a long one, a round reads the
 * new tasks and a few of the pages that hold unfinished ones, and the whole only now and then.
 */
final class TaskWindow {
    private static final int PAGES_A_ROUND = 6;
    private static final Duration WHOLE_AFTER = Duration.ofMinutes(10);
    private static final Duration WHOLE_AFTER_DELETION = Duration.ofMinutes(1);

    private final RestApi api;
    private final ZoneId zone;
    private final int limit;
    private final Set<String> deleted = ConcurrentHashMap.newKeySet();
    private Pages pages;
    private volatile Map<String, Listed> held = Map.of();
    private @Nullable Instant wholeAt;
    private long expectedTotal;
    private int lastPage;

    TaskWindow(RestApi api, ZoneId zone, int limit) {
        this.api = api;
        this.zone = zone;
        this.limit = limit;
        pages = new Pages(api, Route.TASKS.with());
    }

    void read(Round round) throws SourceException {
        Set<String> gone = Set.copyOf(deleted);
        boolean whole = held.size() <= pages.size() * PAGES_A_ROUND
                || api.passed(pages.total() == expectedTotal ? WHOLE_AFTER : WHOLE_AFTER_DELETION, wholeAt);
        Map<String, Listed> tasks = whole ? readWhole(round) : readChanges(round);
        Map<String, Listed> kept = new LinkedHashMap<>();
        tasks.values().stream()
                .filter(task -> whole || !gone.contains(task.id()))
                .limit(limit)
                .forEach(task -> kept.put(task.id(), task));
        held = kept;
        deleted.removeAll(gone);
    }

    /** Has the next round read the whole list. */
    void expire() {
        wholeAt = null;
    }

    /** Newest first. */
    Collection<Listed> tasks() {
        return held.values();
    }

    Optional<Listed> task(String id) {
        return Optional.ofNullable(held.get(id));
    }

    /** Says so where the coordinator has more than is held. */
    Optional<Message> shortfall() {
        if (held.size() < limit) {
            return Optional.empty();
        }
        if (pages.total() == 0) {
            return Optional.of(Message.of("rest.tasks.partOfUnknown", limit));
        }
        return pages.total() > limit
                ? Optional.of(Message.of("rest.tasks.part", limit, pages.total()))
                : Optional.empty();
    }

    /** Drops a task that this console has deleted, without waiting for the next whole reading. */
    void forget(String id) {
        deleted.add(id);
    }

    /** Asks the server, whose filter takes a part of a name, and which may overlook it. */
    List<JsonNode> recordsNamed(String name) throws SourceException {
        List<JsonNode> found = new ArrayList<>();
        AtomicInteger read = new AtomicInteger();
        new Pages(api, Route.TASKS.query("name", name)).walk(page -> {
            page.stream()
                    .filter(record -> Wire.text(record, "name").equals(name.strip()))
                    .forEach(found::add);
            return read.addAndGet(page.size()) < limit;
        });
        return found;
    }

    List<Listed> named(String name) throws SourceException {
        return recordsNamed(name).stream()
                .map(record -> Listed.of(record, zone, api.secrets()))
                .toList();
    }

    /** The task as the server has it now. */
    Optional<Listed> fresh(String id, String name) throws SourceException {
        return named(name).stream().filter(task -> task.id().equals(id)).findFirst();
    }

    private Map<String, Listed> readWhole(Round round) throws SourceException {
        Map<String, Listed> tasks = new LinkedHashMap<>();
        AtomicInteger read = new AtomicInteger();
        Pages all = new Pages(api, Route.TASKS.with());
        all.walk(page -> {
            parse(page, round).forEach(task -> tasks.put(task.id(), task));
            return read.addAndGet(page.size()) < limit;
        });
        // Tasks that come and go between two pages explain less than a page.
        if (Math.min(limit, all.total()) - read.get() >= all.size()) {
            round.problem(Message.of("rest.tasks.cut", read.get(), all.total()));
        }
        pages = all;
        wholeAt = api.now();
        expectedTotal = all.total();
        return tasks;
    }

    private Map<String, Listed> readChanges(Round round) throws SourceException {
        Map<String, Listed> tasks = new LinkedHashMap<>();
        pages.walk(page -> {
            List<Listed> listed = parse(page, round);
            listed.forEach(task -> tasks.put(task.id(), task));
            return tasks.size() < limit && listed.stream().noneMatch(task -> held.containsKey(task.id()));
        });
        int head = tasks.size();
        held.forEach(tasks::putIfAbsent);
        for (int number : pagesDue(List.copyOf(tasks.values()), head)) {
            parse(pages.page(number), round).forEach(task -> tasks.replace(task.id(), task));
            lastPage = number;
        }
        expectedTotal += tasks.size() - held.size();
        return tasks;
    }

    /** The pages take turns, from where the round before stopped. */
    private List<Integer> pagesDue(List<Listed> tasks, int from) {
        return IntStream.range(from, Math.min(limit, tasks.size()))
                .filter(index -> !tasks.get(index).state().finished())
                .mapToObj(index -> index / pages.size() + 1)
                .distinct()
                .sorted(Comparator.comparing(number -> number <= lastPage))
                .limit(PAGES_A_ROUND)
                .toList();
    }

    private List<Listed> parse(List<JsonNode> page, Round round) {
        List<Listed> tasks = page.stream()
                .map(record -> Listed.of(record, zone, api.secrets()))
                .toList();
        tasks.stream().filter(task -> task.id().isEmpty()).forEach(task -> round.skip(Route.TASKS, "id"));
        Map<String, Listed> byId = new LinkedHashMap<>();
        tasks.stream()
                .filter(task -> !task.id().isEmpty())
                .forEach(task -> round.putFirst(Route.TASKS, byId, task.id(), task));
        return List.copyOf(byId.values());
    }
}
