package dev.pcmconsole.services.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.pcmconsole.services.pcmwire.InfoListReq;
import dev.pcmconsole.services.pcmwire.InfoListResp;
import dev.pcmconsole.services.pcmwire.ParticipantAvailReq;
import dev.pcmconsole.services.pcmwire.ParticipantPhyReq;
import dev.pcmconsole.services.pcmwire.ParticipantTenant;
import dev.pcmconsole.services.pcmwire.participantServiceGrpc;
import dev.pcmconsole.services.pcmwire.pcmCoreGrpc;
import dev.pcmconsole.services.testing.TestClock;
import io.grpc.ManagedChannel;
import io.grpc.okhttp.OkHttpChannelBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import okhttp3.FormBody;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.yaml.snakeyaml.Yaml;

/** A demo seen as a client sees it: through its configuration file and over the wire. */
final class RunningDemo implements AutoCloseable {
    static final String REST = "coordinator";
    static final String OLD_SLURM = "harbor-slurm";
    static final String NEW_SLURM = "ridgeway-campus";
    static final ParticipantTenant ALL = ParticipantTenant.getDefaultInstance();
    private static final ObjectMapper JSON = new ObjectMapper();

    record Answer(int status, String text) {
        JsonNode json() {
            try {
                return JSON.readTree(text);
            } catch (IOException e) {
                throw new AssertionError(text, e);
            }
        }

        String at(String pointer) {
            return json().at(pointer).asText();
        }

        List<JsonNode> list(String pointer) {
            return json().at(pointer).valueStream().toList();
        }
    }

    final TestClock clock = new TestClock(Instant.parse("2026-03-02T06:00:00Z"));
    final DemoFederation federation;
    final JsonNode config;
    final participantServiceGrpc.participantServiceBlockingStub participants;
    final pcmCoreGrpc.pcmCoreBlockingStub core;
    private final Path folder;
    private final ManagedChannel channel;
    private final OkHttpClient http =
            new OkHttpClient.Builder().retryOnConnectionFailure(false).build();

    RunningDemo(Path folder) throws IOException {
        this(folder, DemoSize.SMALL, DemoOptions.DEFAULT);
    }

    RunningDemo(Path folder, DemoSize size, DemoOptions options) throws IOException {
        this.folder = folder;
        federation = DemoFederation.start(size, clock, options);
        federation.writeConfig(folder.resolve("demo.yaml"));
        config = readYaml(folder.resolve("demo.yaml"));
        channel = OkHttpChannelBuilder.forTarget(
                        connection("federation").path("address").asText())
                .usePlaintext()
                .build();
        participants = participantServiceGrpc.newBlockingStub(channel);
        core = pcmCoreGrpc.newBlockingStub(channel);
    }

    static JsonNode readYaml(Path file) throws IOException {
        Object document = new Yaml().load(Files.readString(file));
        return JSON.valueToTree(document);
    }

    List<JsonNode> connections() {
        return config.path("connections").valueStream().toList();
    }

    JsonNode connection(String name) {
        return connections().stream()
                .filter(c -> c.path("name").asText().equals(name))
                .findFirst()
                .orElseThrow();
    }

    String url(String connection) {
        return connection(connection).path("url").asText();
    }

    String token(String connection) {
        try {
            return Files.readString(folder.resolve(
                            connection(connection).at("/token/file").asText()))
                    .strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<ParticipantPhyReq> registered() {
        return participants.listPhyInformation(ALL).getParticipantPhysList();
    }

    ParticipantPhyReq participant(String name) {
        return registered().stream()
                .filter(p -> p.getName().equals(name))
                .findFirst()
                .orElseThrow();
    }

    ParticipantAvailReq availability(long id) {
        return participants.listPhyAvailable(ALL).getParticipantAvailsList().stream()
                .filter(report -> report.getParticipantId() == id)
                .findFirst()
                .orElseThrow();
    }

    InfoListResp tasks(long id) {
        return core.infoList(InfoListReq.newBuilder().setParticipantId(id).build());
    }

    Answer slurm(String connection, String path) {
        return slurm(connection, "GET", path, null);
    }

    Answer slurm(String connection, String method, String path, String body) {
        String version = connection.equals(OLD_SLURM) ? "38" : "44";
        return send(
                slurmRequest(connection, "/slurm/v0.0." + version + "/" + path).method(method, json(body)));
    }

    Request.Builder slurmRequest(String connection, String path) {
        return new Request.Builder()
                .url(url(connection) + path)
                .header("X-SLURM-USER-NAME", connection(connection).path("user").asText())
                .header("X-SLURM-USER-TOKEN", token(connection));
    }

    Answer rest(String path) {
        return rest("GET", path, null);
    }

    Answer rest(String method, String path, String body) {
        return send(restRequest(path).method(method, json(body)));
    }

    Request.Builder restRequest(String path) {
        return new Request.Builder().url(url(REST) + "/pcm/v1" + path).header("Authorization", "Bearer " + token(REST));
    }

    List<JsonNode> clusters() {
        return rest("/adapter/cluster/list?pageNum=1&pageSize=100").list("/data/list");
    }

    JsonNode cluster(String nickname) {
        return clusters().stream()
                .filter(c -> c.path("nickname").asText().equals(nickname))
                .findFirst()
                .orElseThrow();
    }

    Answer query(String metricsUrl, String query) {
        return send(new Request.Builder().url(metricsUrl + "/api/v1/query?query=" + URLEncoder.encode(query, UTF_8)));
    }

    Answer lastHour(String metricsUrl, String query, String step) {
        FormBody form = new FormBody.Builder()
                .add("query", query)
                .add("start", Long.toString(clock.instant().getEpochSecond() - 3600))
                .add("end", clock.instant().toString())
                .add("step", step)
                .build();
        return send(
                new Request.Builder().url(metricsUrl + "/api/v1/query_range").post(form));
    }

    Answer send(Request.Builder request) {
        try (Response response = http.newCall(request.build()).execute()) {
            return new Answer(response.code(), response.body().string());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A JSON body from text that uses single quotes. */
    static RequestBody json(String body) {
        return body == null ? null : RequestBody.create(body.replace('\'', '"'), MediaType.get("application/json"));
    }

    @Override
    public void close() {
        channel.shutdownNow();
        http.connectionPool().evictAll();
        federation.close();
    }
}
