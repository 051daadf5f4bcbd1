package dev.pcmconsole.services.archive;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.backend.Archive;
import dev.pcmconsole.services.source.Accounting;
import dev.pcmconsole.services.source.SourceCalls;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.system.Threads;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadFactory;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Puts one question to the accounting of several sites, each on a thread of its own, and collects what went amiss. */
final class Enquiry {
    private static final ThreadFactory THREADS = Threads.named("accounting");

    /** What is asked of one site. */
    interface Question {
        void ask(Site site, Accounting.Ledger ledger) throws SourceException;
    }

    /** The connections to each participant. Two would count its jobs twice, so only one is asked. */
    private final Collection<List<Site>> sites;

    private final BooleanSupplier wanted;
    private final Set<String> accounted = ConcurrentHashMap.newKeySet();
    private final Set<String> whole = ConcurrentHashMap.newKeySet();
    private final Map<String, Double> shares = new ConcurrentHashMap<>();
    private final List<Message> problems = new CopyOnWriteArrayList<>();
    private final List<Message> notes = new CopyOnWriteArrayList<>();
    private final List<CompletableFuture<?>> opening = new ArrayList<>();
    private final List<CompletableFuture<?>> asking = new ArrayList<>();

    Enquiry(List<Site> sites, BooleanSupplier wanted) {
        this.sites = sites.stream()
                .collect(Collectors.groupingBy(site -> site.place().key(), LinkedHashMap::new, Collectors.toList()))
                .values();
        this.wanted = wanted;
    }

    /** Returns the keys of the participants whose accounting answers, once that is known. They may still be at work. */
    Set<String> begin(Question question) {
        for (List<Site> ways : sites) {
            CompletableFuture<Optional<Opened>> ledger =
                    CompletableFuture.supplyAsync(() -> open(ways), Enquiry::onNewThread);
            opening.add(ledger);
            asking.add(ledger.thenAcceptAsync(
                    found -> {
                        found.ifPresent(open -> ask(open.site(), open.ledger(), question));
                        shares.put(ways.get(0).place().key(), 1.0);
                    },
                    Enquiry::onNewThread));
        }
        opening.forEach(CompletableFuture::join);
        return Set.copyOf(accounted);
    }

    void awaitEnd() {
        asking.forEach(CompletableFuture::join);
    }

    /**
     * Hands each page to {@code taker}, until that returns false or the reading is no longer wanted. An early end is
     * reported, with the time that was reached.
     */
    void walk(Site site, Span period, Accounting.Walk walk, Predicate<List<Task>> taker) throws SourceException {
        Instant reached = period.to();
        boolean more = true;
        try {
            while (more && wanted.getAsBoolean()) {
                Optional<Accounting.Page> page = walk.next();
                if (page.isEmpty()) {
                    whole.add(site.place().key());
                    return;
                }
                reached = page.get().reached();
                shares.put(
                        site.place().key(),
                        new Span(reached, period.to()).length().toSeconds()
                                / (1.0 + period.length().toSeconds()));
                more = taker.test(site.settled(page.get().tasks()));
            }
        } catch (SourceException failure) {
            throw new SourceException(failure.state(), Message.of("accounting.brokeOff", failure.reason(), reached));
        }
        if (reached.isAfter(period.from())) {
            problem(
                    site,
                    more
                            ? Message.of("accounting.stoppedAt", reached)
                            : Message.of("accounting.tooMany", Archive.MOST_TASKS, reached));
        }
    }

    /** Whether the walk through that participant's jobs came to its end, and none of them was hidden or unreadable. */
    boolean isWhole(String participant) {
        return whole.contains(participant);
    }

    void note(Message note) {
        notes.add(note);
    }

    void note(Site site, Message note) {
        note(Message.of(
                "accounting.ofSite", site.place().name(), site.redactor().message(note)));
    }

    void problem(Message problem) {
        problems.add(problem);
    }

    <T> Archive.Retrieved<T> with(T content) {
        double done = shares.values().stream().mapToDouble(Double::doubleValue).sum();
        return new Archive.Retrieved<>(
                content, sites.isEmpty() ? 100 : 100 * done / sites.size(), List.copyOf(problems), List.copyOf(notes));
    }

    private record Opened(Site site, Accounting.Ledger ledger) {}

    private Optional<Opened> open(List<Site> ways) {
        List<Message> failures = new ArrayList<>();
        for (Site site : ways) {
            try {
                Optional<Accounting.Ledger> ledger = SourceCalls.guarded(site.redactor(), site.accounting()::ledger);
                if (ledger.isPresent()) {
                    accounted.add(site.place().key());
                    return Optional.of(new Opened(site, ledger.get()));
                }
            } catch (SourceException e) {
                failures.add(e.reason());
            }
        }
        failures.forEach(reason -> problem(ways.get(0), Message.of("accounting.unread", reason)));
        return Optional.empty();
    }

    private void ask(Site site, Accounting.Ledger ledger, Question question) {
        boolean complete = false;
        try {
            complete = SourceCalls.guarded(site.redactor(), () -> {
                question.ask(site, ledger);
                boolean hides = wanted.getAsBoolean() && ledger.mayHideJobs();
                if (hides) {
                    note(site, Message.of("accounting.ownJobsOnly"));
                }
                return !hides && ledger.problem().isEmpty();
            });
        } catch (SourceException e) {
            problem(site, e.reason());
        }
        ledger.problem().ifPresent(problem -> problem(site, problem));
        ledger.notes().forEach(note -> note(site, note));
        if (!complete) {
            whole.remove(site.place().key());
        }
    }

    private void problem(Site site, Message problem) {
        problem(Message.of("accounting.ofSite", site.place().name(), problem));
    }

    private static void onNewThread(Runnable work) {
        THREADS.newThread(work).start();
    }
}
