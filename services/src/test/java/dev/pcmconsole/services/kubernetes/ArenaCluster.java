package dev.pcmconsole.services.kubernetes;

import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.testing.RealKubernetes;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;
import org.yaml.snakeyaml.Yaml;

/** A real API server that holds the objects which arena made, the documented roles, and a stand-in for the kubelets' logs. */
final class ArenaCluster implements AutoCloseable {
    private static final String RBAC = "apis/rbac.authorization.k8s.io/v1/";
    private static final List<String> FILES = List.of(
            "namespaces",
            "crds",
            "nodes",
            "configmaps",
            "services",
            "deployments",
            "pods",
            "destinationrules",
            "gateways",
            "virtualservices",
            "kfserving-inferenceservices",
            "kserve-inferenceservices",
            "leaderworkersets",
            "seldondeployments",
            "tfjobs",
            "pytorchjobs",
            "mpijobs",
            "resourcequotas");

    final RealKubernetes api;
    private final Path captures;
    private final HttpsServer kubelet;

    ArenaCluster(Path folder, Path captures) throws IOException {
        this.captures = captures;
        api = new RealKubernetes(folder);
        kubelet = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        HeldCertificate own = new HeldCertificate.Builder().build();
        kubelet.setHttpsConfigurator(new HttpsConfigurator(
                new HandshakeCertificates.Builder().heldCertificate(own).build().sslContext()));
        kubelet.createContext("/containerLogs/", exchange -> {
            String query = String.valueOf(exchange.getRequestURI().getQuery());
            String stamp = query.contains("timestamps=true") ? "2026-03-02T08:00:0%d.5Z " : "";
            String first = stamp.formatted(1) + (query.contains("previous=true") ? "earlier " : "")
                    + exchange.getRequestURI().getPath() + "\n";
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody()
                    .write((first + (query.contains("follow=true") ? stamp.formatted(2) + "后来\n" : ""))
                            .getBytes(StandardCharsets.UTF_8));
            exchange.close();
        });
        kubelet.start();
    }

    JsonNode captured(String name) throws IOException {
        return Json.MAPPER.readTree(captures.resolve(name + ".json").toFile());
    }

    void load() throws IOException {
        for (String file : FILES) {
            for (JsonNode item : captured("objects/" + file).path("items")) {
                if (!Set.of("default", "kubernetes")
                        .contains(item.at("/metadata/name").asText())) {
                    add((ObjectNode) item);
                }
            }
        }
    }

    /** The operator gets both documented roles and the reader one, everywhere. The team reads one namespace. */
    static void grantRights(RealKubernetes api) throws IOException {
        Path docs = Stream.iterate(Path.of("").toAbsolutePath(), Objects::nonNull, Path::getParent)
                .map(folder -> folder.resolve("docs/kubernetes.md"))
                .filter(Files::exists)
                .findFirst()
                .orElseThrow();
        String roles = Files.readString(docs).replaceFirst("(?s).*```yaml\n(apiVersion: rbac.*?)```.*", "$1");
        new Yaml().loadAll(roles).forEach(role -> api.create(RBAC + "clusterroles", Json.MAPPER.valueToTree(role)));
        bind(api, "clusterrolebindings", "operator", "read");
        bind(api, "clusterrolebindings", "operator", "act");
        bind(api, "clusterrolebindings", "reader", "read");
        if (api.exists("api/v1/namespaces/staging")) {
            bind(api, "namespaces/staging/rolebindings", "team", "read");
        }
    }

    String add(ObjectNode object) {
        ObjectNode meta = object.withObject("/metadata");
        boolean deleted = meta.has("deletionTimestamp");
        meta.remove(List.of(
                "uid", "resourceVersion", "ownerReferences", "deletionTimestamp", "deletionGracePeriodSeconds"));
        String version = object.path("apiVersion").asText();
        String kind = object.path("kind").asText();
        String list = (version.contains("/") ? "apis/" : "api/") + version
                + (meta.has("namespace")
                        ? "/namespaces/" + meta.path("namespace").asText()
                        : "") + "/" + Names.lower(kind) + "s";
        String path = list + "/" + meta.path("name").asText();
        if (kind.equals("Node")) {
            object.withObject("/status/daemonEndpoints/kubeletEndpoint")
                    .put("Port", kubelet.getAddress().getPort());
        }
        await().until(() -> api.exists(list));
        api.create(list, object);
        if (!object.path("status").isEmpty() && !kind.equals("CustomResourceDefinition")) {
            api.patch(path + "/status", Json.MAPPER.createObjectNode().<JsonNode>set("status", object.path("status")));
        }
        if (deleted) {
            api.delete(path);
        }
        return path;
    }

    @Override
    public void close() {
        kubelet.stop(0);
        api.close();
    }

    private static void bind(RealKubernetes api, String list, String user, String role) {
        ObjectNode binding = Json.MAPPER.createObjectNode();
        binding.putObject("metadata").put("name", user + "-" + role);
        binding.putObject("roleRef").put("kind", "ClusterRole").put("name", "pcm-console-" + role);
        binding.putArray("subjects").addObject().put("kind", "User").put("name", user);
        api.create(RBAC + list, binding);
    }
}
