package dev.pcmconsole.services.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.services.http.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;
import org.jspecify.annotations.Nullable;

/** A real etcd and kube-apiserver on loopback, with no controllers unless they are asked for. It is driven by plain HTTP, and not by the client under test. */
public final class RealKubernetes implements AutoCloseable {
    /** Each user's token is the name with {@code -token} added. Only {@code admin} has rights from the start. */
    private static final List<String> USERS = List.of("admin", "operator", "reader", "team", "stranger");

    public final HeldCertificate authority =
            new HeldCertificate.Builder().certificateAuthority(0).build();
    private final Path folder;
    private final int etcdPort = freePort();
    private final int port = freePort();
    private final OkHttpClient http;
    private final Process etcd;
    private final List<Process> controllers = new ArrayList<>();
    private Process server;

    public RealKubernetes(Path folder) throws IOException {
        this.folder = folder;
        HeldCertificate own = new HeldCertificate.Builder()
                .signedBy(authority)
                .addSubjectAlternativeName("127.0.0.1")
                .build();
        Files.writeString(folder.resolve("ca.pem"), authority.certificatePem());
        Files.writeString(folder.resolve("server.pem"), own.certificatePem());
        Files.writeString(folder.resolve("server.key"), own.privateKeyPkcs8Pem());
        HeldCertificate named = new HeldCertificate.Builder()
                .addSubjectAlternativeName("kube.gateway.test")
                .build();
        Files.writeString(folder.resolve("named.crt"), named.certificatePem());
        Files.writeString(folder.resolve("named.key"), named.privateKeyPkcs8Pem());
        Files.write(
                folder.resolve("tokens.csv"),
                USERS.stream()
                        .map(user ->
                                user + "-token," + user + "," + user + (user.equals("admin") ? ",system:masters" : ""))
                        .toList());
        HandshakeCertificates trust = new HandshakeCertificates.Builder()
                .addTrustedCertificate(authority.certificate())
                .build();
        http = new OkHttpClient.Builder()
                .sslSocketFactory(trust.sslSocketFactory(), trust.trustManager())
                .protocols(List.of(Protocol.HTTP_1_1))
                .readTimeout(Duration.ofMinutes(1))
                .build();
        String clients = "http://127.0.0.1:" + etcdPort;
        String peers = "http://127.0.0.1:" + freePort();
        etcd = launch(
                "etcd",
                "--data-dir=etcd",
                "--unsafe-no-fsync",
                "--listen-client-urls=" + clients,
                "--advertise-client-urls=" + clients,
                "--listen-peer-urls=" + peers,
                "--initial-advertise-peer-urls=" + peers,
                "--initial-cluster=default=" + peers);
        try {
            server = launchServer();
        } catch (IOException | RuntimeException e) {
            etcd.destroyForcibly();
            throw e;
        }
    }

    public int port() {
        return port;
    }

    /** The real controller manager and scheduler, which open no port. The node controller would find the nodes silent. */
    public void startControllers() throws IOException {
        String[] common = {
            "--kubeconfig=" + kubeconfig("{token: admin-token}"),
            "--leader-elect=false",
            "--secure-port=0",
            "--kube-api-qps=200",
            "--kube-api-burst=400"
        };
        String wanted = Stream.of(
                        "deployment",
                        "replicaset",
                        "statefulset",
                        "daemonset",
                        "job",
                        "disruption",
                        "garbage-collector")
                .collect(Collectors.joining("-controller,", "--controllers=", "-controller"));
        controllers.add(launch(
                "kube-controller-manager",
                Stream.concat(Stream.of(common), Stream.of(wanted)).toArray(String[]::new)));
        controllers.add(launch("kube-scheduler", common));
    }

    public void kill() {
        server.destroyForcibly().onExit().join();
    }

    public void startAgain() throws IOException {
        server = launchServer();
    }

    /** A kubeconfig whose user is this YAML mapping. */
    public Path kubeconfig(String user) throws IOException {
        return Files.writeString(Files.createTempFile(folder, "kube", ".yaml"), """
current-context: test
contexts: [{name: test, context: {cluster: test, user: test}}]
clusters: [{name: test, cluster: {server: "https://127.0.0.1:%d", certificate-authority: ca.pem}}]
users: [{name: test, user: %s}]
""".formatted(port, user));
    }

    public JsonNode get(String path) {
        return expectSuccess("GET", path, null);
    }

    public boolean exists(String path) {
        return call("GET", path, null).path("code").asInt() != 404;
    }

    public JsonNode create(String list, Object json) {
        return expectSuccess("POST", list, json.toString());
    }

    /** A merge patch. Single quotes stand for double ones. */
    public JsonNode patch(String path, String json) {
        return expectSuccess("PATCH", path, json.replace('\'', '"'));
    }

    public JsonNode patch(String path, JsonNode json) {
        return expectSuccess("PATCH", path, json.toString());
    }

    public void delete(String path) {
        expectSuccess("DELETE", path, null);
    }

    @Override
    public void close() {
        controllers.forEach(process -> process.destroyForcibly().onExit().join());
        kill();
        etcd.destroyForcibly().onExit().join();
    }

    private JsonNode expectSuccess(String method, String path, @Nullable String body) {
        JsonNode reply = call(method, path, body);
        assertThat(reply.path("status").asText())
                .as("%s %s: %s", method, path, reply.path("message"))
                .isNotEqualTo("Failure");
        return reply;
    }

    private JsonNode call(String method, String path, @Nullable String body) {
        MediaType type = MediaType.get(method.equals("PATCH") ? "application/merge-patch+json" : "application/json");
        try (Response response = http.newCall(request(path)
                        .method(
                                method,
                                body == null ? null : RequestBody.create(body.getBytes(StandardCharsets.UTF_8), type))
                        .build())
                .execute()) {
            String text = response.body().string();
            return text.startsWith("{")
                    ? Json.MAPPER.readTree(text)
                    : Json.MAPPER
                            .createObjectNode()
                            .put("status", "Failure")
                            .put("code", response.code())
                            .put("message", text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Request.Builder request(String path) {
        return new Request.Builder()
                .url("https://127.0.0.1:" + port + "/" + path)
                .header("Authorization", "Bearer admin-token");
    }

    private Process launchServer() throws IOException {
        Process started = launch(
                "kube-apiserver",
                "--etcd-servers=http://127.0.0.1:" + etcdPort,
                "--bind-address=127.0.0.1",
                "--secure-port=" + port,
                "--advertise-address=127.0.0.1",
                "--endpoint-reconciler-type=none",
                "--tls-cert-file=server.pem",
                "--tls-private-key-file=server.key",
                "--tls-sni-cert-key=named.crt,named.key",
                "--client-ca-file=ca.pem",
                "--token-auth-file=tokens.csv",
                "--authorization-mode=RBAC",
                "--disable-admission-plugins=ServiceAccount",
                "--service-account-issuer=https://127.0.0.1",
                "--service-account-key-file=server.pem",
                "--service-account-signing-key-file=server.key",
                "--service-cluster-ip-range=10.96.0.0/16",
                "--kubelet-preferred-address-types=InternalIP");
        try {
            await("the API server, whose log is in " + folder)
                    .atMost(Duration.ofSeconds(90))
                    .failFast(() -> !started.isAlive())
                    .ignoreExceptions()
                    .until(() -> {
                        try (Response response =
                                http.newCall(request("readyz").build()).execute()) {
                            return response.isSuccessful();
                        }
                    });
        } catch (RuntimeException e) {
            started.destroyForcibly();
            throw e;
        }
        return started;
    }

    private Process launch(String program, String... arguments) throws IOException {
        String programs = System.getenv("PCM_TEST_KUBERNETES");
        assertThat(programs)
                .as("PCM_TEST_KUBERNETES, the folder that holds etcd and the programs of Kubernetes")
                .isNotBlank();
        ProcessBuilder builder = new ProcessBuilder(
                Stream.concat(Stream.of(Path.of(programs, program).toString()), Stream.of(arguments))
                        .toList());
        return builder.directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(program + ".log").toFile())
                .start();
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
