package dev.pcmconsole.services.demo;

import static dev.pcmconsole.services.demo.RunningDemo.ALL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.pcmconsole.services.pcmwire.AiInfo;
import dev.pcmconsole.services.pcmwire.ApplyListReq;
import dev.pcmconsole.services.pcmwire.ClientInfo;
import dev.pcmconsole.services.pcmwire.CloudInfo;
import dev.pcmconsole.services.pcmwire.HpcInfo;
import dev.pcmconsole.services.pcmwire.ParticipantAvailReq;
import dev.pcmconsole.services.pcmwire.ParticipantHeartbeatReq;
import dev.pcmconsole.services.pcmwire.ParticipantLabel;
import dev.pcmconsole.services.pcmwire.ParticipantPhyReq;
import dev.pcmconsole.services.pcmwire.ParticipantServiceResp;
import dev.pcmconsole.services.pcmwire.ParticipantTenant;
import dev.pcmconsole.services.pcmwire.QueuePhyInfo;
import dev.pcmconsole.services.pcmwire.SyncInfoReq;
import dev.pcmconsole.services.pcmwire.TenantInfo;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class DemoGrpcTest extends DemoFixture {
    private static final String CLOUD = "Northwind Cloud";
    private static final ApplyListReq EVERYTHING = ApplyListReq.getDefaultInstance();

    @Test
    void countsAndNodesAgreeWithTheTasks() {
        demo.clock.advance(Duration.ofMinutes(37));
        long id = demo.participant("Harbor Point HPC").getParticipantId();
        List<HpcInfo> tasks = demo.tasks(id).getHpcInfoListList();
        ParticipantAvailReq report = demo.availability(id);

        assertThat(Long.toString(id)).hasSize(19);
        assertThat(tasks).filteredOn(t -> t.getStatus().equals("Running")).hasSize((int) report.getRunningJobNum());
        assertThat(tasks).filteredOn(t -> t.getStatus().equals("Pending")).hasSize((int) report.getPendingJobNum());
        assertThat(report.getNodeAvailInfoList().stream()
                        .mapToLong(node -> Math.round(node.getCpuTotal() * (1 - node.getCpuUsable())))
                        .sum())
                .isEqualTo(tasks.stream().mapToLong(HpcInfo::getAllocCpu).sum());
    }

    @Test
    void oneQueueStaysFull() {
        for (int i = 0; i < 4; i++) {
            assertThat(demo.participant("Harbor Point HPC").getQueueInfoList())
                    .filteredOn(queue -> queue.getQueFreeNcpus().equals("0"))
                    .extracting(QueuePhyInfo::getQueueName)
                    .containsExactly("gpu");
            demo.clock.advance(Duration.ofMinutes(50));
        }
    }

    @Test
    void oneParticipantIsSilentUntilSomeoneSendsItsHeartbeat() {
        long id = demo.participant("云杉超算").getParticipantId();
        assertThat(silent()).singleElement().satisfies(client -> {
            assertThat(client.getParticipantId()).isEqualTo(id);
            assertThat(demo.clock.instant().getEpochSecond() - client.getLastHeartbeat())
                    .isBetween(480L, 490L);
        });

        demo.participants.reportHeartbeat(
                ParticipantHeartbeatReq.newBuilder().setParticipantId(id).build());

        assertThat(silent()).isEmpty();
    }

    @Test
    void applyListAndDeleteListConsumeWork() {
        long id = demo.participant(CLOUD).getParticipantId();
        assertThat(statuses(id)).contains("Saved", "WaitDelete");

        assertThat(demo.participants.applyList(EVERYTHING).getInfoList(0).getYamlString())
                .contains("kind: Job");
        assertThat(demo.participants.deleteList(EVERYTHING).getInfoListList()).hasSize(1);

        assertThat(statuses(id)).containsOnly("Issued", "Running");
        assertThat(demo.participants.applyList(EVERYTHING).getInfoListList()).isEmpty();
        assertThat(demo.participants.deleteList(EVERYTHING).getInfoListList()).isEmpty();
    }

    @Test
    void syncInfoOverwritesTasksAndAFinalStatusRemovesThem() {
        long id = demo.participant("澄浦智算").getParticipantId();
        List<AiInfo> tasks = demo.tasks(id).getAiInfoListList();

        demo.core.syncInfo(SyncInfoReq.newBuilder()
                .setParticipantId(id)
                .addAiInfoList(tasks.get(0).toBuilder().setStatus("WaitPause"))
                .addAiInfoList(tasks.get(1).toBuilder().setStatus("Failed"))
                .build());

        assertThat(demo.tasks(id).getAiInfoList(0).getStatus()).isEqualTo("WaitPause");
        assertThat(demo.tasks(id).getAiInfoListList())
                .noneMatch(t -> t.getTaskId() == tasks.get(1).getTaskId());
    }

    @Test
    void registeringAgainBlanksOmittedFieldsButKeepsLabels() {
        long id = demo.participant(CLOUD).getParticipantId();

        demo.participants.registerParticipant(ParticipantPhyReq.newBuilder()
                .setParticipantId(id)
                .setName("Renamed")
                .addLabelInfo(ParticipantLabel.newBuilder().setKey("region").setValue("moon"))
                .build());

        ParticipantPhyReq after = demo.participant("Renamed");
        assertThat(after.getMetricsUrl()).isEmpty();
        assertThat(after.getLabelInfoList())
                .extracting(ParticipantLabel::getValue)
                .containsExactly("moon", "a100", "kubernetes");
    }

    @Test
    void newTenantsParticipantsAndReportsAppear() {
        long tenant = demo.participants
                .registerTenant(TenantInfo.newBuilder().setTenantName("optics").build())
                .getId();
        long id = demo.participants
                .registerParticipant(ParticipantPhyReq.newBuilder()
                        .setName(CLOUD)
                        .setTenantName("optics")
                        .build())
                .getParticipantId();
        demo.participants.reportAvailable(ParticipantAvailReq.newBuilder()
                .setParticipantId(id)
                .setUserNum(7)
                .build());
        ParticipantTenant optics =
                ParticipantTenant.newBuilder().setTenantName("optics").build();

        assertThat(demo.participants.listTenant(TenantInfo.getDefaultInstance()).getTenantInfosList())
                .hasSize(13)
                .anyMatch(info -> info.getId() == tenant);
        assertThat(demo.registered()).filteredOn(p -> p.getName().equals(CLOUD)).hasSize(2);
        assertThat(demo.participants.listPhyInformation(optics).getParticipantPhysList())
                .hasSize(1);
        assertThat(demo.participants.listParticipant(optics).getDataList()).isEmpty();
        assertThat(demo.availability(id).getUserNum()).isEqualTo(7);
    }

    @Test
    void switchesChangeTheDialect() throws IOException {
        DemoOptions options = DemoOptions.DEFAULT.with(DemoSwitch.values());
        try (RunningDemo other = new RunningDemo(folder.resolve("other"), DemoSize.SMALL, options)) {
            ParticipantPhyReq cloud = other.participant(CLOUD);
            ParticipantServiceResp beats = other.participants.listParticipant(ALL);

            assertThat(cloud.getType()).isEqualTo("0");
            assertThat(cloud.getParticipantId()).isZero();
            assertThat(cloud.getId()).isEqualTo(demo.participant(CLOUD).getParticipantId());
            assertThat(beats.getCode()).isZero();
            assertThat(beats.getData(0).getLastHeartbeat()).isCloseTo(other.clock.millis(), within(10_000L));
        }
    }

    @Test
    void aDroppedWriteTakesEffectAndIsListed() {
        TenantInfo tenant = TenantInfo.newBuilder().setTenantName("optics").build();
        demo.federation.dropAfterNextWrite();
        demo.registered();

        assertThatThrownBy(() -> demo.participants.registerTenant(tenant)).hasMessageContaining("UNAVAILABLE");

        assertThat(demo.participants.listTenant(tenant).getTenantInfosList()).hasSize(13);
        assertThat(demo.federation.writes()).singleElement().satisfies(write -> {
            assertThat(write.route()).isEqualTo("pcmCore.participantService/registerTenant");
            assertThat(write.body()).contains("optics");
        });
    }

    private List<ClientInfo> silent() {
        return demo.participants.listParticipant(ALL).getDataList().stream()
                .filter(client -> demo.clock.instant().getEpochSecond() - client.getLastHeartbeat() > 30)
                .toList();
    }

    private List<String> statuses(long id) {
        return demo.tasks(id).getCloudInfoListList().stream()
                .map(CloudInfo::getStatus)
                .toList();
    }
}
