package dev.pcmconsole.services.nvidiasmi;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuBuilder;
import dev.pcmconsole.services.secret.Redactor;
import dev.pcmconsole.services.source.Probe;
import dev.pcmconsole.services.source.Pushes;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceCalls;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.system.Threads;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the cards of many machines. Each has a thread of its own, so that one which hangs delays no other. */
final class GpuHosts implements Source, Pushes {
    private static final int NAMED = 8;

    /** What is known of one machine. Its fields are guarded by the source's lock. */
    private static final class Host {
        final String name;
        final Source source;
        boolean reading;
        Instant finished = Instant.EPOCH;

        @Nullable
        Report report;

        @Nullable
        SourceException failure;

        Host(String name, Source source) {
            this.name = name;
            this.source = source;
        }

        boolean answers() {
            return report != null && failure == null;
        }
    }

    /** @param patience how long a round waits for slow hosts, if it can tell of them later */
    record Pace(Clock clock, Duration refresh, Duration patience) {}

    private final List<Host> hosts;
    private final Pace pace;
    private final Redactor redactor;
    private final ExecutorService threads = Executors.newCachedThreadPool(Threads.yielding("gpu-host"));
    private @Nullable Runnable changed;
    private boolean waiting;
    private boolean closed;

    GpuHosts(Map<String, Source> byName, Pace pace, Redactor redactor) {
        hosts = byName.entrySet().stream()
                .map(entry -> new Host(entry.getKey(), entry.getValue()))
                .toList();
        this.pace = pace;
        this.redactor = redactor;
    }

    @Override
    public synchronized void watch(Runnable onChange) {
        changed = onChange;
    }

    @Override
    public synchronized void expireCaches() {
        hosts.forEach(host -> host.finished = Instant.EPOCH);
    }

    @Override
    public synchronized Report read() throws SourceException {
        Instant now = pace.clock().instant();
        List<Host> asked = new ArrayList<>();
        for (Host host : hosts) {
            // A round that only collects a late answer does not ask the other hosts again.
            boolean rested = Duration.between(host.finished, now)
                            .abs()
                            .compareTo(pace.refresh().dividedBy(2))
                    >= 0;
            if (!closed && !host.reading && (rested || changed == null)) {
                host.reading = true;
                asked.add(host);
                threads.execute(() -> read(host));
            }
        }
        await(asked);
        return report();
    }

    @Override
    public List<Probe> probes() {
        return List.of(new Probe(Message.of("smi.hosts.probe", hosts.size()), Message.of("smi.hosts.advice"), () -> {
            Report report = read();
            if (!report.problems().isEmpty()) {
                throw SourceException.error(report.problems().stream()
                        .reduce((first, second) -> Message.of("smi.hosts.both", first, second))
                        .orElseThrow());
            }
            return Message.of("gpus.map.cards", report.gpus().size());
        }));
    }

    @Override
    public synchronized void close() {
        closed = true;
        threads.shutdownNow();
        notifyAll();
    }

    private void read(Host host) {
        Report report = null;
        SourceException failure = null;
        try {
            report = SourceCalls.guarded(redactor, host.source::read);
        } catch (SourceException e) {
            failure = e;
        }
        Runnable tell;
        synchronized (this) {
            boolean news = failure == null || host.failure == null;
            host.report = report == null ? host.report : report;
            host.failure = failure;
            host.finished = pace.clock().instant();
            host.reading = false;
            tell = news && !waiting && !closed ? changed : null;
            notifyAll();
        }
        if (tell != null) {
            tell.run();
        }
    }

    /** Until a first host answers there is nothing to show, so the wait goes on for as long as any may. */
    private void await(List<Host> asked) throws SourceException {
        long deadline = System.nanoTime() + pace.patience().toNanos();
        waiting = true;
        try {
            while (!closed) {
                boolean nothingToShow = changed == null || hosts.stream().noneMatch(Host::answers);
                long left = nothingToShow ? Long.MAX_VALUE : deadline - System.nanoTime();
                boolean pending =
                        asked.stream().anyMatch(host -> host.reading && (nothingToShow || host.failure == null));
                if (!pending || left <= 0) {
                    return;
                }
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            waiting = false;
        }
        throw SourceException.unreachable(Message.of("ssh.closed"));
    }

    private Report report() throws SourceException {
        List<Host> failed = hosts.stream().filter(host -> host.failure != null).toList();
        List<Host> answering = hosts.stream().filter(Host::answers).toList();
        if (answering.isEmpty() && !failed.isEmpty()) {
            SourceException first = requireNonNull(failed.get(0).failure);
            throw hosts.size() == 1
                    ? first
                    : new SourceException(
                            first.state(), Message.of("smi.hosts.none", hosts.size(), failureOf(failed.get(0))));
        }
        List<Message> problems = new ArrayList<>();
        failed.stream().limit(NAMED).map(GpuHosts::failureOf).forEach(problems::add);
        if (failed.size() > NAMED) {
            problems.add(Message.of("smi.hosts.alsoFailed", names(failed.subList(NAMED, failed.size()))));
        }
        List<Host> loading = hosts.stream()
                .filter(host -> host.report == null && host.failure == null)
                .toList();
        if (!loading.isEmpty()) {
            problems.add(Message.of("smi.hosts.loading", names(loading)));
        }
        answering.stream()
                .flatMap(host -> onHost(host, requireNonNull(host.report).problems()))
                .limit(NAMED)
                .forEach(problems::add);
        List<Gpu> cards = hosts.stream().flatMap(GpuHosts::cardsOf).toList();
        return Report.at(pace.clock().instant())
                .version(Names.blankToNull(cards.stream()
                        .map(Gpu::driver)
                        .filter(Objects::nonNull)
                        .distinct()
                        .limit(NAMED)
                        .collect(Collectors.joining(", "))))
                .gpus(cards)
                .problems(problems)
                .notes(answering.stream()
                        .flatMap(
                                host -> onHost(host, requireNonNull(host.report).notes()))
                        .limit(NAMED)
                        .toList())
                .build();
    }

    private static Stream<Gpu> cardsOf(Host host) {
        Stream<Gpu> cards = Stream.ofNullable(host.report).flatMap(report -> report.gpus().stream());
        return host.failure == null
                ? cards
                : cards.map(card -> GpuBuilder.builder(card)
                        .origins(card.origins().stream().map(Origin::carried).toList())
                        .build());
    }

    private static Message failureOf(Host host) {
        return Message.of(
                "smi.hosts.on", host.name, requireNonNull(host.failure).reason());
    }

    private static Stream<Message> onHost(Host host, List<Message> messages) {
        return messages.stream().map(message -> Message.of("smi.hosts.on", host.name, message));
    }

    private static String names(List<Host> some) {
        return some.stream().limit(NAMED).map(host -> host.name).collect(Collectors.joining(", "))
                + (some.size() > NAMED ? " (+" + (some.size() - NAMED) + ")" : "");
    }
}
