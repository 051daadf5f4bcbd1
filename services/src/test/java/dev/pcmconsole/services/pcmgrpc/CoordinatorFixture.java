package dev.pcmconsole.services.pcmgrpc;

import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.ConnectionBuilder;
import dev.pcmconsole.services.pcmwire.ClientInfo;
import dev.pcmconsole.services.pcmwire.HpcInfo;
import dev.pcmconsole.services.pcmwire.ParticipantAvailReq;
import dev.pcmconsole.services.pcmwire.ParticipantPhyReq;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.testing.TestSources;
import io.grpc.InsecureServerCredentials;
import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A coordinator with one participant, and a source that reads it. */
abstract class CoordinatorFixture {
    static final long ID = 1_900_000_000_000_000_001L;
    static final long NOW = TestSources.START.getEpochSecond();

    @RegisterExtension
    final TestSources sources = new TestSources();

    FakeCoordinator server;
    ParticipantPhyReq.Builder registered;
    Source source;

    @BeforeEach
    void start() throws IOException {
        server = new FakeCoordinator(0, InsecureServerCredentials.create());
        registered = register(ID, "lakeside");
        source = sources.open(connection());
    }

    @AfterEach
    void stop() {
        server.close();
    }

    ConnectionBuilder connection() {
        return connection("http", server.port());
    }

    static ConnectionBuilder connection(String scheme, int port) {
        return Connection.to("fed", new PcmGrpcType(), TestSources.loopback(scheme, port));
    }

    ParticipantPhyReq.Builder register(long id, String name) {
        return server.registry.addParticipantPhysBuilder().setParticipantId(id).setName(name);
    }

    ParticipantAvailReq.Builder report(long id) {
        return server.capacity.addParticipantAvailsBuilder().setParticipantId(id);
    }

    ClientInfo.Builder beat(long id, long time) {
        return server.heartbeats.addDataBuilder().setParticipantId(id).setLastHeartbeat(time);
    }

    HpcInfo.Builder hpcTask(long participant, long taskId) {
        return server.tasksOf(participant).addHpcInfoListBuilder().setTaskId(taskId);
    }

    Participant participant() throws SourceException {
        return source.read().participants().get(0);
    }

    static boolean carried(Row row) {
        return row.origins().get(0).carriedOver();
    }
}
