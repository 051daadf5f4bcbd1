package dev.pcmconsole.app.bench;

import static dev.pcmconsole.app.bench.Gauges.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.backend.Backends;
import dev.pcmconsole.services.demo.DemoFederation;
import dev.pcmconsole.services.demo.DemoSize;
import dev.pcmconsole.services.engine.Appetite;
import dev.pcmconsole.services.live.LiveBackend;
import dev.pcmconsole.services.live.LiveBackends;
import dev.pcmconsole.services.system.UserFolders;
import dev.pcmconsole.services.testing.RealPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListMap;

/** A team on the small demo and a real PostgreSQL server: how soon followers see a reading, what they ask for, and a takeover. */
final class TeamRun {
    private static final int FOLLOWERS = 20;
    private static final Duration MEASURED = Duration.ofSeconds(60);

    private TeamRun() {}

    public static void main(String[] arguments) {
        Bench.run(folder -> {
            try (RealPostgres database = new RealPostgres();
                    DemoFederation demo = DemoFederation.start(DemoSize.SMALL, Clock.systemUTC())) {
                demo.writeConfig(folder.resolve("recorder.yaml"));
                Path recording = recording(folder.resolve("recorder.yaml"), database);
                Path following = following(folder, database);
                List<Backend> followers = new ArrayList<>();
                try (LiveBackend recorder = backends(folder).openRecorder(request(recording))) {
                    recorder.fleets().start();
                    recorder.fleets().firstRound().join();
                    followers.add(follow(folder, following));
                    delay(recorder, followers.get(0));
                    while (followers.size() < FOLLOWERS) {
                        followers.add(follow(folder, following));
                    }
                }
                requests(demo, followers);
                followers.forEach(Backend::close);
                takeover(folder, recording, database);
            }
        });
    }

    /** The demo's configuration as a recorder's. */
    static Path recording(Path demoConfig, RealPostgres database) throws IOException {
        String history = database.history(demoConfig.getParent(), RealPostgres.RECORDER, ", maxSize: 64Gi");
        return Files.writeString(
                demoConfig.resolveSibling("recording.yaml"),
                Files.readString(demoConfig).replace("demo: true\n", history));
    }

    static Path following(Path folder, RealPostgres database) throws IOException {
        return Files.writeString(
                folder.resolve("following.yaml"), database.history(folder, RealPostgres.VIEWER, ", follow: true"));
    }

    /** From the recorder's first fleet with a reading to the follower's. */
    private static void delay(Backend recorder, Backend follower) {
        NavigableMap<Instant, Long> recorded = arrivals(recorder);
        NavigableMap<Instant, Long> followed = arrivals(follower);
        Gauges.pass(MEASURED);
        // The first may be a reading that the recorder had before it was watched.
        double[] seconds =
                recorded.tailMap(recorded.firstKey(), false).headMap(followed.lastKey(), true).entrySet().stream()
                        .mapToDouble(
                                seen -> (followed.ceilingEntry(seen.getKey()).getValue() - seen.getValue()) / 1e9)
                        .toArray();
        Readings delay = Readings.of("s", seconds);
        Bench.row("From the recorder's reading to a follower, small demo", delay, "", "2 s", delay.most() <= 2);
    }

    /** When each newest reading first showed, by its time. */
    private static NavigableMap<Instant, Long> arrivals(Backend console) {
        NavigableMap<Instant, Long> arrivals = new ConcurrentSkipListMap<>();
        console.fleets()
                .subscribe(() -> console.fleets().latest().sources().stream()
                        .map(SourceStatus::lastGood)
                        .filter(Objects::nonNull)
                        .max(Comparator.naturalOrder())
                        .ifPresent(newest -> arrivals.putIfAbsent(newest, System.nanoTime())));
        return arrivals;
    }

    /** The recorder has ended, so any request would be a follower's. They are also asked to refresh. */
    private static void requests(DemoFederation demo, List<Backend> followers) {
        Gauges.pass(Duration.ofSeconds(2));
        long before = demo.requests();
        assertThat(before).isPositive();
        followers.forEach(follower -> follower.fleets().refresh());
        Gauges.pass(MEASURED.dividedBy(2));
        long requests = demo.requests() - before;
        Bench.row(
                text(
                        "HTTP requests to the sources by %d followers in %d s",
                        followers.size(), MEASURED.toSeconds() / 2),
                Readings.of("", (double) requests),
                "",
                "None",
                requests == 0);
    }

    private static void takeover(Path folder, Path config, RealPostgres database) throws Exception {
        Process first = Jvm.livingIn(folder, Jvm.recorder("--config=" + config, "record"))
                .start();
        awaitLead(first, database);
        Process second = Jvm.livingIn(folder, Jvm.recorder("--config=" + config, "record"))
                .start();
        Gauges.pass(Duration.ofSeconds(15));
        first.destroyForcibly().onExit().join();
        double millis = Gauges.millisOf(() -> awaitLead(second, database));
        Bench.row(
                "From a kill of the leader until another records",
                Readings.of("s", millis / 1e3),
                "",
                "30 s",
                millis <= 30_000);
    }

    static void awaitLead(Process recorder, RealPostgres database) {
        await().atMost(TestConsole.PATIENCE)
                .pollInterval(Duration.ofMillis(250))
                .ignoreExceptions()
                .until(() -> database.ask(RealPostgres.VIEWER, "SELECT process FROM recorder")
                        .contains(String.valueOf(recorder.pid())));
    }

    private static Backend follow(Path folder, Path config) throws Exception {
        Backend follower = backends(folder).open(request(config));
        follower.fleets().start();
        await().atMost(TestConsole.PATIENCE)
                .until(() -> !follower.fleets().latest().tasks().isEmpty());
        return follower;
    }

    private static LiveBackends backends(Path home) {
        return new LiveBackends(Clock.systemUTC(), Map.of(), UserFolders.of("Linux", home, Map.of()), "bench");
    }

    private static Backends.Request request(Path config) {
        return new Backends.Request(config, null, false, Appetite.LIVE);
    }
}
