package dev.pcmconsole.services.pcmgrpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantState;
import dev.pcmconsole.model.site.ParticipantType;
import dev.pcmconsole.model.site.SiteProfile;
import dev.pcmconsole.model.site.Tenant;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.pcmwire.ParticipantLabel;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.testing.TestSources;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParticipantRowsTest extends CoordinatorFixture {
    @Test
    void joinsTheFourListings() throws SourceException {
        registered
                .setType("HPC")
                .setTenantId(7)
                .setAddress("https://lakeside.example.org")
                .setRpcAddress("agent:2001")
                .setMetricsUrl("http://metrics.example.org:9090/prom")
                .setNetworkType("InfiniBand")
                .setNetworkBandwidth("100G")
                .setStorageType("Lustre")
                .setStorageSpace("2 PB")
                .setStorageAvailSpace("1 PB")
                .setStorageBandwidth("40 GB/s")
                .addLabelInfo(ParticipantLabel.newBuilder().setKey("region").setValue("华东"));
        report(ID).setId(99).setUserNum(12).setRunningJobNum(5).setAvailStorageSpace(4096);
        beat(ID, NOW - 5).setClientState("alive").setAddress("10.0.0.8:2001");
        server.tenants.addTenantInfosBuilder().setId(7).setTenantName("climate").setTenantDesc("Models");

        Report report = source.read();

        String id = "1900000000000000001";
        assertThat(report.participants())
                .containsExactly(Participant.named(ParticipantRef.ofCoordinator("fed", id, "lakeside"), id)
                        .type(ParticipantType.HPC)
                        .tenant("climate")
                        .state(ParticipantState.ONLINE)
                        .rawState("alive")
                        .lastHeard(TestSources.START.minusSeconds(5))
                        .users(12L)
                        .runningTasks(5L)
                        .pendingTasks(0L)
                        .storageFree(4096L)
                        .metricsUrl("http://metrics.example.org:9090/prom")
                        .labels(Map.of("region", "华东"))
                        .profile(new SiteProfile(
                                "https://lakeside.example.org",
                                "agent:2001",
                                "10.0.0.8:2001",
                                "InfiniBand",
                                "100G",
                                "Lustre",
                                "2 PB",
                                "1 PB",
                                "40 GB/s"))
                        .origins(List.of(new Origin("fed", id)))
                        .build());
        assertThat(report.tenants())
                .extracting(Tenant::id, Tenant::name, Tenant::description)
                .containsExactly(tuple("7", "climate", "Models"));
        assertThat(report.problems()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 200})
    void takesEitherCodeAsSuccess(long code) throws SourceException {
        server.registry.setCode(code);
        server.capacity.setCode(code);
        server.heartbeats.setCode(code);
        server.tenants.setCode(code);

        assertThat(source.read().problems()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"CLOUD,CLOUD", "0,CLOUD", "ai,AI", "1,AI", "HPC,HPC", "2,HPC", "quantum,UNKNOWN", "'',UNKNOWN"})
    void readsTheTypeAsWordOrDigit(String sent, ParticipantType type) throws SourceException {
        registered.setType(sent);

        assertThat(participant().type()).isEqualTo(type);
    }

    @Test
    void takesTheIdFromEitherFieldAndKeepsNamesakesApart() throws SourceException {
        registered.setId(5);
        register(0, "lakeside").setId(6);

        assertThat(source.read().participants()).extracting(Participant::key).containsExactly("fed/" + ID, "fed/6");
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 1_000, 1_000_000, 1_000_000_000})
    void infersTheHeartbeatsUnit(long perSecond) throws SourceException {
        beat(ID, (NOW - 20) * perSecond);

        assertThat(participant().lastHeard()).isEqualTo(TestSources.START.minusSeconds(20));
    }

    @ParameterizedTest
    @CsvSource({"-10,ONLINE", "60,ONLINE", "61,LATE", "180,LATE", "181,OFFLINE", "-28800,UNKNOWN"})
    void judgesTheStateByTheNewestHeartbeat(long age, ParticipantState state) throws SourceException {
        beat(ID, NOW - age);
        beat(ID, NOW - 9000);

        assertThat(participant().state()).isEqualTo(state);
    }

    @Test
    void obeysTheConfiguredLimits() throws SourceException {
        beat(ID, NOW - 20);
        source = sources.open(connection()
                .durations(
                        Map.of("heartbeatLate", Duration.ofSeconds(10), "heartbeatOffline", Duration.ofSeconds(30))));

        assertThat(participant().state()).isEqualTo(ParticipantState.LATE);
        sources.clock.advance(Duration.ofSeconds(11));
        assertThat(participant().state()).isEqualTo(ParticipantState.OFFLINE);
    }

    @Test
    void leavesWhatWasNeverReportedUnknown() throws SourceException {
        report(ID);
        register(2, "quiet");

        assertThat(source.read().participants()).hasSize(2).allSatisfy(participant -> {
            assertThat(participant.state()).isEqualTo(ParticipantState.UNKNOWN);
            assertThat(participant)
                    .extracting("lastHeard", "users", "runningTasks", "pendingTasks", "storageFree", "tenant")
                    .containsOnlyNulls();
        });
    }

    @Test
    void keepsSecretsOutOfTheRow() throws SourceException {
        registered
                .setToken("hush-1")
                .setMetricsUrl("http://ops:hush@2@token-gateway:9090/?key=hush-3")
                .setRpcAddress("ops:hush-4@agent:2001")
                .addLabelInfo(ParticipantLabel.newBuilder().setKey("apiKey").setValue("hush-5"));

        Participant participant = participant();

        assertThat(participant.metricsUrl()).isEqualTo("http://token-gateway:9090/");
        assertThat(participant.toString()).doesNotContain("hush");
    }

    @Test
    void skipsAndReportsMalformedRecords() throws SourceException {
        register(0, "no id");
        register(ID, "twice");
        registered.addNodeInfoBuilder();
        registered.addQueueInfoBuilder();
        server.tenants.addTenantInfosBuilder().setTenantName("no id");
        hpcTask(ID, 0);
        hpcTask(ID, 3);

        Report report = source.read();

        assertThat(report.participants()).extracting(Participant::name).containsExactly("lakeside");
        assertThat(report.tasks()).extracting(Task::id).containsExactly("3");
        assertThat(report.problems())
                .extracting(problem -> problem.arguments().subList(0, 2))
                .containsExactlyInAnyOrder(
                        List.of(2, "ParticipantPhys"),
                        List.of(1, "nodeInfo"),
                        List.of(1, "queueInfo"),
                        List.of(1, "tenantInfos"),
                        List.of(1, "InfoList"));
    }
}
