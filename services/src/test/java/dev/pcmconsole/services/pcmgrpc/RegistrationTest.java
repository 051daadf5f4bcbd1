package dev.pcmconsole.services.pcmgrpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.protobuf.UnknownFieldSet;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.FederationActions;
import dev.pcmconsole.model.action.Inventory;
import dev.pcmconsole.model.action.InventoryLines;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.ParticipantField;
import dev.pcmconsole.model.action.Registration;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.pcmwire.ParticipantPhyReq;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.testing.Failures;
import dev.pcmconsole.services.testing.TestSources;
import dev.pcmconsole.services.testing.Writing;
import io.grpc.Status;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.SocketEffect;
import okhttp3.Headers;
import okhttp3.Protocol;
import org.junit.jupiter.api.Test;

class RegistrationTest extends CoordinatorFixture {
    private static final Target FEDERATION = Writing.atConnection("fed");
    private static final Action RENAME = edit(Map.of(ParticipantField.NAME, "riverside"), Map.of());
    private static final Action TENANT = new FederationActions.RegisterTenant("optics", "Lenses");

    @Test
    void anEditSendsTheWholeLatestRecordWithItsId() throws Exception {
        UnknownFieldSet newer = UnknownFieldSet.newBuilder()
                .addField(99, UnknownFieldSet.Field.newBuilder().addVarint(1).build())
                .build();
        registered
                .clearParticipantId()
                .setId(ID)
                .setToken("kept")
                .setAddress("http://u:p@host?key=1")
                .setUnknownFields(newer);
        registered.addLabelInfoBuilder().setId(5).setKey("zone").setValue("a");
        registered.addQueueInfoBuilder().setId(6).setQueueName("cpu");
        Target row = Writing.at(participant());
        registered.setNetworkType("changed by another since");

        new Writing(source)
                .send(
                        edit(
                                Map.of(ParticipantField.NAME, "riverside"),
                                new TreeMap<>(Map.of("zone", "b", "tier", "1"))),
                        row);

        ParticipantPhyReq.Builder expected =
                registered.clone().setParticipantId(ID).setName("riverside");
        expected.getLabelInfoBuilder(0).setValue("b");
        expected.addLabelInfoBuilder().setKey("tier").setValue("1");
        assertThat(server.written).containsExactly(expected.build());
        assertThat(server.written.get(0).getUnknownFields()).isEqualTo(newer);
    }

    @Test
    void statedNodesAndQueuesAreAddedOrChangedByName() throws Exception {
        registered.addNodeInfoBuilder().setId(5).setNodeName("cn1").setArchType("arm");
        registered.addQueueInfoBuilder().setId(6).setQueueName("cpu").setQueChargeRate("2");
        Target row = Writing.at(participant());
        Writing writing = new Writing(source);
        Action stating = stating("cn[1-2] os=Rocky", "cpu hosts=cn[1-2]\ngpu maxGpusPerJob=8");

        writing.send(stating, row);

        ParticipantPhyReq.Builder expected = registered.clone();
        expected.getNodeInfoBuilder(0).setOsName("Rocky");
        expected.addNodeInfoBuilder().setNodeName("cn2").setOsName("Rocky");
        expected.getQueueInfoBuilder(0).setAclHosts("cn1,cn2");
        expected.addQueueInfoBuilder()
                .setQueueId("gpu")
                .setText("gpu")
                .setQueueName("gpu")
                .setQueMaxGpuPN("8");
        assertThat(writing.failure(stating("cn[1-", ""), row)).isEqualTo("federation.badHosts");
        assertThat(writing.failure(stating("cn[1-20000]", ""), row)).isEqualTo("federation.badHosts");
        assertThat(server.written).containsExactly(expected.build());
        assertThat(writing.check(stating, row, TestSources.START)).contains(Outcome.FAILED);
        registered.clear().mergeFrom(expected.build());
        assertThat(writing.check(stating, row, TestSources.START)).contains(Outcome.DONE);
    }

    @Test
    void warnsOnlyOfARecordWithoutItsToken() throws Exception {
        Capability<Action> editing = new Writing(source).capability(RENAME);
        assertThat(editing.warning(Writing.at(participant()))).contains(Message.of("federation.noToken"));
        registered.setToken("there");
        assertThat(editing.warning(Writing.at(participant()))).isEmpty();
    }

    @Test
    void aNewParticipantFollowsTheRegistrysWaysAndIsNoDuplicate() throws Exception {
        registered.setType("0");
        server.tenants.addTenantInfosBuilder().setId(4).setTenantName("bio");
        server.receipt.setParticipantId(ID + 1);
        Writing writing = new Writing(source);

        writing.send(
                register(Map.of(
                        ParticipantField.NAME,
                        "lakeside",
                        ParticipantField.ADDRESS,
                        "b",
                        ParticipantField.TYPE,
                        "hpc",
                        ParticipantField.TENANT,
                        "bio")),
                FEDERATION);

        assertThat(writing.failure(register(Map.of(ParticipantField.NAME, "lakeside")), FEDERATION))
                .isEqualTo("federation.participantExists");
        assertThat(writing.failure(
                        register(Map.of(ParticipantField.NAME, "x", ParticipantField.TENANT, "nobody")), FEDERATION))
                .isEqualTo("federation.noSuchTenant");
        assertThat(writing.failure(new FederationActions.RegisterTenant("bio", ""), FEDERATION))
                .isEqualTo("federation.tenantExists");
        assertThat(server.written)
                .containsExactly(ParticipantPhyReq.newBuilder()
                        .setName("lakeside")
                        .setAddress("b")
                        .setType("2")
                        .setTenantName("bio")
                        .setTenantId(4)
                        .build());
    }

    @Test
    void aRefusalThatOnlyTellsOfALostLinkIsUnknown() throws Exception {
        Target row = Writing.at(participant());
        Writing writing = new Writing(source);

        server.receipt.setCode(500).setMsg("context deadline exceeded");
        writing.assertUnknown(RENAME, row);
        server.receipt.setMsg("the name is too long");
        assertThat(writing.failure(RENAME, row)).startsWith("grpc.");
    }

    @Test
    void anUnansweredEditIsSentOnceAndSettledByReading() throws Exception {
        Target row = Writing.at(participant());
        Writing writing = new Writing(source);
        server.failures.put("registerParticipant", Status.UNAVAILABLE);

        writing.assertUnknown(RENAME, row);

        assertThat(writing.check(RENAME, row, TestSources.START)).contains(Outcome.FAILED);
        registered.setName("riverside");
        assertThat(writing.check(RENAME, row, TestSources.START)).contains(Outcome.DONE);
        assertThat(writing.check(edit(Map.of(), Map.of("unlisted", "1")), row, TestSources.START))
                .isEmpty();
        assertThat(server.written).hasSize(1);
    }

    /** The library would repeat such a call unasked. */
    @Test
    void aRefusedStreamIsNotSentAgain() throws Exception {
        int refusedStream = 7;
        try (MockWebServer proxy = new MockWebServer()) {
            proxy.setProtocols(List.of(Protocol.H2_PRIOR_KNOWLEDGE));
            MockResponse empty = new MockResponse.Builder()
                    .addHeader("content-type", "application/grpc")
                    .body(new okio.Buffer().write(new byte[5]))
                    .trailers(Headers.of("grpc-status", "0"))
                    .build();
            proxy.enqueue(empty);
            proxy.enqueue(new MockResponse.Builder()
                    .onRequestStart(new SocketEffect.CloseStream(refusedStream))
                    .build());
            proxy.enqueue(empty);
            proxy.start(InetAddress.getLoopbackAddress(), 0);

            new Writing(sources.open(connection("http", proxy.getPort()))).assertUnknown(TENANT, FEDERATION);

            // The proxy counts a request only after it has closed the stream.
            await().untilAsserted(() -> assertThat(proxy.getRequestCount()).isEqualTo(2));
        }
    }

    @Test
    void aRefusalNeverQuotesTheToken() throws Exception {
        registered.setToken("hunter2");
        server.receipt.setCode(500).setMsg("too long: hunter2");
        Target row = Writing.at(participant());

        Message reason =
                Failures.assertFails(SourceState.ERROR, "grpc.failed", () -> new Writing(source).send(RENAME, row));

        assertThat(reason.toString()).contains("too long").doesNotContain("hunter2");
    }

    @Test
    void aReadOnlyConnectionWritesNothing() throws Exception {
        Writing writing = new Writing(sources.open(connection().readOnly(true)));

        assertThat(writing.failure(TENANT, FEDERATION)).isEqualTo("action.readOnlyConnection");
        assertThat(writing.failure(RENAME, Writing.at(participant()))).isEqualTo("action.readOnlyConnection");
        assertThat(server.calls).noneMatch(rpc -> rpc.startsWith("register"));
    }

    private static Action edit(Map<ParticipantField, String> fields, Map<String, String> labels) {
        return new FederationActions.EditParticipant(new Registration(fields, labels, null));
    }

    private static Action register(Map<ParticipantField, String> fields) {
        return new FederationActions.RegisterParticipant(new Registration(fields, Map.of(), null));
    }

    private static Action stating(String nodes, String queues) {
        return new FederationActions.EditParticipant(new Registration(
                Map.of(),
                Map.of(),
                null,
                new Inventory(
                        InventoryLines.parse(nodes, Inventory.NodeFact.class).values(),
                        InventoryLines.parse(queues, Inventory.QueueFact.class).values())));
    }
}
