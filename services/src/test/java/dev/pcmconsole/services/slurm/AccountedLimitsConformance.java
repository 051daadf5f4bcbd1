package dev.pcmconsole.services.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.advice.Line;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.FleetBuilder;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.quota.QuotaLimit;
import dev.pcmconsole.model.quota.QuotaScope;
import dev.pcmconsole.model.site.Reservation;
import dev.pcmconsole.model.task.PriorityParts.Factor;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.slurm.RealSlurmWays.Way;
import dev.pcmconsole.services.slurm.commands.SlurmText;
import dev.pcmconsole.services.slurm.notation.LimitSetting;
import dev.pcmconsole.services.source.Priorities;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.testing.RealSlurm;
import java.io.IOException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowingConsumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Limits, shares, priorities and reservations of a live cluster, held against Slurm's own commands over both ways. */
class AccountedLimitsConformance {
    private static final String SLEEP = "sleep 600";
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final Map<Way, Source> SOURCES = new EnumMap<>(Way.class);
    private static final Map<String, String> WORDS = new HashMap<>();

    private static RealSlurmWays ways;
    private static RealSlurm slurm;
    private static String behindSibling;

    @BeforeAll
    static void start() throws IOException {
        slurm = RealSlurm.accounted();
        ways = new RealSlurmWays(slurm);
        slurm.cancelEverything();
        slurm.run(add("qos", LimitSetting.OF_QOS));
        slurm.run(add("account", LimitSetting.OF_ASSOCIATION));
        slurm.run(
                "scontrol",
                "create",
                "reservation",
                "ReservationName=upgrade",
                "StartTime=now+3600",
                "Duration=120",
                "Nodes=cn01,cn02",
                "Flags=MAINT",
                "Users=root");
        slurm.run("scontrol", "update", "NodeName=gpu01", "State=DRAIN", "Reason=a fan");
        slurm.awaitState(slurm.submitAs("games", SLEEP, "-c4", "-t20"), "RUNNING");
        slurm.awaitState(slurm.submitAs("mail", SLEEP, "-c2", "-t20", "--qos=short"), "RUNNING");
        behindSibling = slurm.submitAs("news", SLEEP, "-c2", "-t20");
        WORDS.put(behindSibling, "science holds 6 of its 6 cores, and this job needs 2.");
        WORDS.put(
                slurm.submitAs("games", SLEEP, "-n7", "-t20"),
                "It will never start as it is: science is limited to 6 cores, and this job needs 7.");
        slurm.awaitState(slurm.submit(SLEEP, "-t20", "--qos=short"), "RUNNING");
        WORDS.put(slurm.submit(SLEEP, "-t20", "--qos=short"), "root in QoS short may run 1 job at once, and runs 1.");
        WORDS.put(
                slurm.submitAs("news", SLEEP, "-t45", "--qos=short"),
                "It will never start as it is: QoS short allows 30 min for one job, and this job needs 45 min.");
        WORDS.put(slurm.submit(SLEEP, "-t180"), "Maintenance upgrade takes nodes that it needs");
        WORDS.put(slurm.submit(SLEEP, "-t5", "--reservation=upgrade"), "It waits for its reservation upgrade");
        for (Way way : Way.values()) {
            SOURCES.put(way, ways.open(way, RealSlurm.READER));
        }
    }

    @AfterAll
    static void stop() {
        ways.close();
        slurm.run("scontrol", "delete", "ReservationName=upgrade");
        slurm.run("sacctmgr", "-iQ", "delete", "account", "every");
        slurm.run("sacctmgr", "-iQ", "delete", "qos", "every");
    }

    @ParameterizedTest
    @EnumSource
    void eachWaitHasItsTrueCause(Way way) {
        eventually(way, report -> {
            assertThat(report.notes()).isEmpty();
            WORDS.forEach((id, words) -> assertThat(LimitsTest.words(new SlurmsOwnView(report).task(id)))
                    .startsWith(words));
        });
    }

    @ParameterizedTest
    @EnumSource
    void everyKindOfLimitIsWhatSacctmgrWasGivenAndShows(Way way) throws SourceException {
        List<QuotaLimit> rows = SOURCES.get(way).read().quotas().stream()
                .filter(row -> row.name().equals("every"))
                .toList();

        for (QuotaScope scope : List.of(QuotaScope.ACCOUNT, QuotaScope.QOS)) {
            boolean qos = scope == QuotaScope.QOS;
            List<LimitSetting> settings = qos ? LimitSetting.OF_QOS : LimitSetting.OF_ASSOCIATION;
            String[] shown = slurm.run(
                            "sacctmgr",
                            "-nP",
                            "show",
                            qos ? "qos" : "assoc",
                            qos ? "name=every" : "account=every",
                            "format="
                                    + settings.stream().map(LimitSetting::name).collect(Collectors.joining(",")))
                    .split("\\|", -1);
            Map<String, Double> expected = new HashMap<>();
            for (int i = 0; i < shown.length; i++) {
                expected.put(
                        settings.get(i).name(),
                        shown[i].contains(":")
                                ? SlurmText.seconds(shown[i])
                                : Double.parseDouble(shown[i].replace("cpu=", "")));
            }
            if (qos && way == Way.REST && slurm.isOldest()) {
                expected.keySet().removeAll(Set.of("GrpTRESMins", "GrpSubmitJobs"));
            }
            assertThat(rows.stream()
                            .filter(row -> row.scope() == scope)
                            .collect(Collectors.toMap(QuotaLimit::setting, QuotaLimit::limit)))
                    .isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @EnumSource
    void theUseOfEachAccountIsTheControllersOwnCount(Way way) throws SourceException {
        List<String> counters = slurm.run("scontrol", "-o", "show", "assoc_mgr", "flags=assoc")
                .lines()
                .toList();

        assertThat(SOURCES.get(way).read().quotas())
                .filteredOn(
                        row -> row.scope() == QuotaScope.ACCOUNT && !row.name().equals("every"))
                .hasSize(4)
                .noneMatch(QuotaLimit::usedAtLeast)
                .allSatisfy(row -> assertThat(counters)
                        .anyMatch(line -> line.contains("Account=" + row.name() + " UserName= ")
                                && line.contains("%s=%.0f(%.0f)".formatted(row.resource(), row.limit(), row.used()))));
    }

    @ParameterizedTest
    @EnumSource
    void sharesAreThoseOfSshare(Way way) {
        eventually(way, report -> {
            List<String> lines = slurm.run("sshare", "-anP", "-o", "Account,User,NormShares,EffectvUsage,FairShare")
                    .lines()
                    .map(String::strip)
                    .toList();
            List<String> read = report.tenants().stream()
                    .flatMap(tenant -> tenant.fairShares().stream())
                    .filter(row -> row.share() != null)
                    .map(row -> String.format(
                            Locale.ROOT,
                            "%s|%s|%f|%f|%s",
                            row.account(),
                            Objects.toString(row.user(), ""),
                            row.share(),
                            row.usage(),
                            row.factor() == null ? "" : String.format(Locale.ROOT, "%f", row.factor())))
                    .toList();
            // Four accounts, and the three users with jobs in them.
            assertThat(read)
                    .hasSize(way == Way.REST && slurm.isOldest() ? 0 : 7)
                    .isSubsetOf(lines);
        });
    }

    @ParameterizedTest
    @EnumSource
    void thePlaceInLineAndThePartsOfAPriorityAreThoseOfSprio(Way way) {
        eventually(way, report -> {
            Task job = new SlurmsOwnView(report).task(behindSibling);
            Fleet fleet = FleetBuilder.builder(Fleet.empty(report.time()))
                    .tasks(report.tasks())
                    .build();
            List<String> order = slurm.run("squeue", "-h", "-t", "PD", "--sort=-p,i", "-o", "%i")
                    .lines()
                    .toList();
            assertThat(Line.of(job, fleet).get(0).ahead())
                    .extracting(Task::id)
                    .isEqualTo(order.subList(0, order.indexOf(behindSibling)));
            String shown = slurm.run("sprio", "-h", "-j", behindSibling, "-o", "%Y %A %F %J %Q");
            assertThat(shown).startsWith(job.priority() + " ");
            assertThat(((Priorities) SOURCES.get(way))
                            .priorityParts(job.origins().get(0)))
                    .extracting(row -> Stream.of(Factor.AGE, Factor.FAIR_SHARE, Factor.SIZE, Factor.QOS)
                            .map(part -> " " + row.parts().get(part))
                            .collect(Collectors.joining("", "" + row.total(), "")))
                    .isEqualTo(way == Way.SSH ? List.of(shown) : List.of());
        });
    }

    @Test
    void bothWaysGiveTheReservationAsScontrolDoes() throws SourceException {
        List<Reservation> rows = SOURCES.get(Way.REST).read().reservations();

        assertThat(rows)
                .isEqualTo(SOURCES.get(Way.SSH).read().reservations())
                .singleElement()
                .satisfies(row -> {
                    assertThat(slurm.run("scontrol", "show", "reservation"))
                            .contains("=upgrade StartTime=" + row.start().getEpochSecond() + " EndTime="
                                    + row.end().getEpochSecond());
                    assertThat(List.of(row.hosts(), row.nodes(), row.maintenance(), row.users()))
                            .containsExactly(List.of("cn01", "cn02"), 2L, true, List.of("root"));
                });
    }

    /** 22.05 still shows a user the accounts above their own, and 24.11 does not. */
    @ParameterizedTest
    @EnumSource
    void anAccountsLimitThatIsPrivateIsSaidToBeHidden(Way way) throws IOException {
        slurm.configureAccounting("PrivateData=users");
        try {
            eventually(way, report -> {
                List<String> accounts = report.quotas().stream()
                        .filter(row -> row.scope() == QuotaScope.ACCOUNT)
                        .map(QuotaLimit::name)
                        .toList();
                assertThat(accounts).isEqualTo(slurm.isOldest() ? List.of("science", "vision") : List.of());
                assertThat(report.notes().contains(Message.of("quota.note.hiddenAccounts")))
                        .isEqualTo(!slurm.isOldest());
            });
        } finally {
            slurm.configureAccounting();
            eventually(
                    way,
                    report -> assertThat(report.quotas())
                            .anyMatch(row -> row.name().equals("language")));
        }
    }

    /** Slurm sets reasons, shares and priorities anew at its own pace. */
    private static void eventually(Way way, ThrowingConsumer<Report> check) {
        await().atMost(PATIENCE).untilAsserted(() -> {
            SOURCES.get(way).expireCaches();
            check.accept(SOURCES.get(way).read());
        });
    }

    /** Each with a number of its own, so that two that are mixed up show. */
    private static String[] add(String kind, List<LimitSetting> all) {
        return Stream.concat(
                        Stream.of("sacctmgr", "-iQ", "add", kind, "every"),
                        all.stream()
                                .map(setting -> setting.name()
                                        + (setting.form().listsResources() ? "=cpu=" : "=")
                                        + (11 + all.indexOf(setting))))
                .toArray(String[]::new);
    }
}
