package dev.pcmconsole.services.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.quota.QuotaLimit;
import dev.pcmconsole.model.quota.QuotaScope;
import dev.pcmconsole.model.site.Reservation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Replays the limits and reservations that real clusters of four releases answered. */
class LimitCapturesConformance {
    private static final Path CAPTURES = Path.of(System.getProperty("pcm.shared"), "captures", "slurm-accounting");

    /** Before any of the recorded reservations ended. */
    @RegisterExtension
    final FakeSlurm slurm = new FakeSlurm(Instant.ofEpochSecond(1_747_000_000));

    @Test
    void agreesWithTheControllersOwnCounters() throws Exception {
        Report report = replay(38)
                .raw("jobs", 200, Files.readString(CAPTURES.resolve("v0.0.38/controller-jobs.json")))
                .read();

        List<String> counters = Files.readAllLines(CAPTURES.resolve("v0.0.38/expected/limits.txt"));
        assertThat(report.quotas())
                .filteredOn(row -> row.scope() == QuotaScope.ACCOUNT)
                .hasSize(5)
                .allSatisfy(row -> assertThat(counters)
                        .anyMatch(line -> line.contains("Account=" + row.name() + " UserName= ")
                                && line.contains("%s=%.0f(%.0f)".formatted(row.resource(), row.limit(), row.used()))));
        assertThat(report.tasks().stream().map(LimitsTest::words).filter(Objects::nonNull))
                .containsExactlyInAnyOrder(
                        "vision holds 2 of its 2 GPUs, and this job needs 1.",
                        "carol in QoS short may run 1 job at once, and runs 1.");
        assertThat(report.reservations())
                .extracting(Reservation::name, Reservation::hosts, Reservation::tenants)
                .containsExactly(tuple("course", List.of("cn02"), List.of("language")));
    }

    @ParameterizedTest
    @ValueSource(ints = {41, 42, 44})
    void readsTheListsOfLaterReleases(int version) throws Exception {
        Report report = replay(version).read();

        assertThat(report.notes())
                .extracting(Message::key)
                .doesNotContain("quota.note.unread", "reservation.note.unread");
        assertThat(report.tenants()).isNotEmpty();
        if (version == 41) {
            assertThat(report.reservations())
                    .extracting(Reservation::name, row -> row.hosts().size(), Reservation::users)
                    .containsExactly(tuple("training", 512, List.of("bparks")));
        } else if (version == 44) {
            assertThat(report.quotas())
                    .extracting(QuotaLimit::name, QuotaLimit::setting, QuotaLimit::resource, QuotaLimit::limit)
                    .contains(
                            tuple("study", "GrpJobs", "jobs", 60.0),
                            tuple("study", "GrpTRES", "nodes", 50.0),
                            tuple("study", "MaxTRESPerUser", "memory", 64 * 0x1p30),
                            tuple("study", "MaxWall", "wall", 8 * 3600.0));
        }
    }

    private FakeSlurm replay(int version) throws IOException {
        slurm.version(version)
                .answer("jobs", 200, "{meta: {plugin: {accounting_storage: 'slurmdbd'}}, errors: [], jobs: []}")
                .answer("db/tres", 200, "{errors: [], TRES: [{type: 'cpu'}]}")
                .answer("db/qos", 200, "{errors: [], qos: []}");
        for (String route : List.of("db/associations", "db/qos", "reservations")) {
            Path file = CAPTURES.resolve("v0.0." + version).resolve(route.replace("db/", "") + ".json");
            if (Files.exists(file)) {
                slurm.raw(route, 200, Files.readString(file));
            }
        }
        return slurm;
    }
}
