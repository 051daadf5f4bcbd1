package dev.pcmconsole.app.secrets;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.services.testing.MockServers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.ByteString;

/** Stands before one HTTP server, and puts secrets in all that it answers. */
final class PlantingRelay extends Dispatcher implements AutoCloseable {
    static final String PLANTED = "planted-7f3a";

    private static final List<String> SECRET_FIELDS = List.of("password", "token", "api_key", "sk");
    private static final List<String> PROSE_FIELDS = List.of(
            "command", "comment", "admin_comment", "state_description", "description", "reason", "message", "remark");
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final OkHttpClient CLIENT = new OkHttpClient();

    private final MockWebServer server = MockServers.create();
    private final String behind;
    private volatile int failure;

    PlantingRelay(String behind) throws IOException {
        this.behind = behind;
        server.setDispatcher(this);
        server.start(InetAddress.getLoopbackAddress(), 0);
    }

    String url() {
        return "http://127.0.0.1:" + server.getPort();
    }

    /** From now on every answer has this status, and quotes the request's credentials back. */
    void failWith(int status) {
        failure = status;
    }

    @Override
    public MockResponse dispatch(RecordedRequest request) {
        String credentials = Stream.of("Authorization", "X-SLURM-USER-TOKEN")
                .map(request.getHeaders()::get)
                .filter(Objects::nonNull)
                .map(value -> value.replace("Bearer ", ""))
                .collect(Collectors.joining());
        String prose = " with " + credentials + " password=" + PLANTED + " https://ops:" + PLANTED + "@git.example.org";
        if (failure != 0) {
            ObjectNode error = JSON.createObjectNode().put("code", failure);
            Stream.of("msg", "message", "error").forEach(name -> error.put(name, "refused" + prose));
            error.putArray("errors").addObject().put("error", "refused" + prose).put("description", prose);
            return answer(failure, "application/json", error.toString());
        }
        Request onward = new Request.Builder()
                .url(behind + request.getTarget())
                .headers(request.getHeaders()
                        .newBuilder()
                        .removeAll("Accept-Encoding")
                        .build())
                .method(
                        request.getMethod(),
                        request.getMethod().equals("GET")
                                ? null
                                : RequestBody.create(requireNonNullElse(request.getBody(), ByteString.EMPTY), null))
                .build();
        try (Response reply = CLIENT.newCall(onward).execute()) {
            String type = reply.header("Content-Type", "text/plain");
            String body = reply.body().string();
            if (!type.contains("json")) {
                return answer(reply.code(), type, body + "\n" + prose + "\n");
            }
            JsonNode tree = JSON.readTree(body);
            plant(tree, prose);
            return answer(reply.code(), type, tree.toString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        server.close();
    }

    /** A record is an object with a name or an id. Other objects are maps, whose keys have a meaning. */
    private static void plant(JsonNode node, String prose) {
        node.forEach(child -> plant(child, prose));
        if (node instanceof ObjectNode object) {
            PROSE_FIELDS.stream()
                    .filter(name -> object.path(name).isTextual())
                    // A reason is prose on a Slurm node, and one fixed word in Kubernetes.
                    .filter(name -> !name.equals("reason") || object.has("partitions"))
                    .forEach(name -> object.put(name, object.get(name).asText() + prose));
            if (object.has("job_id") || object.has("taskTypeDict")) {
                object.put("name", object.path("name").asText() + prose + " --token " + PLANTED);
            }
            if (object.has("name") || object.has("id")) {
                SECRET_FIELDS.forEach(name -> object.put(name, PLANTED));
                object.putArray("environment").add("DATABASE=" + PLANTED);
            }
        }
    }

    private static MockResponse answer(int status, String type, String body) {
        return new MockResponse.Builder()
                .code(status)
                .addHeader("Content-Type", type)
                .body(body)
                .build();
    }
}
