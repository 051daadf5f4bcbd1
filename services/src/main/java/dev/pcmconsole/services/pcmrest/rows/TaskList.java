package dev.pcmconsole.services.pcmrest.rows;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.pcmrest.api.JsonFields;
import dev.pcmconsole.services.pcmrest.api.Pages;
import dev.pcmconsole.services.pcmrest.api.RestApi;
import dev.pcmconsole.services.pcmrest.api.Round;
import dev.pcmconsole.services.pcmrest.api.Route;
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
public final class TaskList {
    private static final int PAGES_A_ROUND = 6;
    private static final Duration WHOLE_AFTER = Duration.ofMinutes(10);
    private static final Duration WHOLE_AFTER_DELETION = Duration.ofMinutes(1);

    private final RestApi api;
    private final ZoneId zone;
    private final int limit;
    private final Set<String> deleted = ConcurrentHashMap.newKeySet();
    private Pages pages;
    private volatile Map<String, ListedTask> held = Map.of();
    private @Nullable Instant wholeAt;
    private long expectedTotal;
    private int lastPage;

    public TaskList(RestApi api, ZoneId zone, int limit) {
        this.api = api;
        this.zone = zone;
        this.limit = limit;
        pages = new Pages(api, Route.TASKS.with());
    }

    public void read(Round round) throws SourceException {
        Set<String> gone = Set.copyOf(deleted);
        boolean whole = held.size() <= pages.size() * PAGES_A_ROUND
                || api.passed(pages.total() == expectedTotal ? WHOLE_AFTER : WHOLE_AFTER_DELETION, wholeAt);
        Map<String, ListedTask> tasks = whole ? readWhole(round) : readChanges(round);
        Map<String, ListedTask> kept = new LinkedHashMap<>();
        tasks.values().stream()
                .filter(task -> whole || !gone.contains(task.id()))
                .limit(limit)
                .forEach(task -> kept.put(task.id(), task));
        held = kept;
        deleted.removeAll(gone);
    }

    /** Has the next round read the whole list. */
    public void expire() {
        wholeAt = null;
    }

    /** Newest first. */
    public Collection<ListedTask> tasks() {
        return held.values();
    }

    public Optional<ListedTask> task(String id) {
        return Optional.ofNullable(held.get(id));
    }

    /** A note for the operator, if the coordinator has more tasks than the limit lets the console hold. */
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
    public void forget(String id) {
        deleted.add(id);
    }

    /** Asks the server for tasks of that name. Its filter matches parts of names, or is ignored, so they are checked here. */
    public List<JsonNode> recordsNamed(String name) throws SourceException {
        List<JsonNode> found = new ArrayList<>();
        AtomicInteger read = new AtomicInteger();
        new Pages(api, Route.TASKS.query("name", name)).walk(page -> {
            page.stream()
                    .filter(record -> JsonFields.text(record, "name").equals(name.strip()))
                    .forEach(found::add);
            return read.addAndGet(page.size()) < limit;
        });
        return found;
    }

    public List<ListedTask> named(String name) throws SourceException {
        return recordsNamed(name).stream()
                .map(record -> ListedTask.of(record, zone, api.secrets()))
                .toList();
    }

    /** The task as the server has it now. */
    Optional<ListedTask> fresh(String id, String name) throws SourceException {
        return named(name).stream().filter(task -> task.id().equals(id)).findFirst();
    }

    private Map<String, ListedTask> readWhole(Round round) throws SourceException {
        Map<String, ListedTask> tasks = new LinkedHashMap<>();
        AtomicInteger read = new AtomicInteger();
        Pages all = new Pages(api, Route.TASKS.with());
        all.walk(page -> {
            parse(page, round).forEach(task -> tasks.put(task.id(), task));
            return read.addAndGet(page.size()) < limit;
        });
        // Tasks that come and go during paging can make the list a little short, but not by a whole page.
        if (Math.min(limit, all.total()) - read.get() >= all.size()) {
            round.problem(Message.of("rest.tasks.cut", read.get(), all.total()));
        }
        pages = all;
        wholeAt = api.now();
        expectedTotal = all.total();
        return tasks;
    }

    private Map<String, ListedTask> readChanges(Round round) throws SourceException {
        Map<String, ListedTask> tasks = new LinkedHashMap<>();
        pages.walk(page -> {
            List<ListedTask> listed = parse(page, round);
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

    /** The next few pages that hold unfinished tasks, beginning after the last one that the round before read. */
    private List<Integer> pagesDue(List<ListedTask> tasks, int from) {
        return IntStream.range(from, Math.min(limit, tasks.size()))
                .filter(index -> !tasks.get(index).state().finished())
                .mapToObj(index -> index / pages.size() + 1)
                .distinct()
                .sorted(Comparator.comparing(number -> number <= lastPage))
                .limit(PAGES_A_ROUND)
                .toList();
    }

    private List<ListedTask> parse(List<JsonNode> page, Round round) {
        List<ListedTask> tasks = page.stream()
                .map(record -> ListedTask.of(record, zone, api.secrets()))
                .toList();
        tasks.stream().filter(task -> task.id().isEmpty()).forEach(task -> round.skip(Route.TASKS, "id"));
        Map<String, ListedTask> byId = new LinkedHashMap<>();
        tasks.stream()
                .filter(task -> !task.id().isEmpty())
                .forEach(task -> round.putFirst(Route.TASKS, byId, task.id(), task));
        return List.copyOf(byId.values());
    }
}
