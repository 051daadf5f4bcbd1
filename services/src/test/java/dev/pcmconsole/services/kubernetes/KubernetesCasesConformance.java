package dev.pcmconsole.services.kubernetes;

import static dev.pcmconsole.services.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.model.site.Space;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.source.KubernetesReads;
import dev.pcmconsole.services.testing.RealKubernetes;
import dev.pcmconsole.services.testing.TestAuthority;
import dev.pcmconsole.services.testing.TestSources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Clusters and kubeconfigs that are easy to misread, on a real API server. */
class KubernetesCasesConformance {
    private static final Path CASES = Path.of(System.getProperty("pcm.shared"), "cases");
    private static final String RBAC = "apis/rbac.authorization.k8s.io/v1/";
    private static final long GIB = 1L << 30;

    @TempDir
    static Path folder;

    private static ArenaCluster cluster;
    private static RealKubernetes api;
    private static int nodes;

    @RegisterExtension
    final TestSources sources = new TestSources();

    @BeforeAll
    @Timeout(300)
    static void start() throws IOException {
        cluster = new ArenaCluster(folder, CASES);
        api = cluster.api;
        try (Stream<Path> cases = Files.list(CASES)) {
            for (Path each : cases.map(Path::getFileName)
                    .filter(name -> name.toString().startsWith("kube-"))
                    .toList()) {
                for (JsonNode object : cluster.captured(each + "/objects").path("items")) {
                    cluster.add((ObjectNode) object);
                }
            }
        }
        nodes = api.get("api/v1/nodes").path("items").size();
    }

    @AfterAll
    static void stop() {
        cluster.close();
    }

    @Test
    void whatPodsHoldIsNotFree() throws Exception {
        ClusterClient client = as("{token: admin-token}");

        assertThat(client.node("leaving"))
                .extracting(Node::gpus, Node::state)
                .containsExactly(Pool.of(4, 4, 0), NodeState.ALLOCATED);
        assertThat(client.node("sidecar"))
                .extracting(Node::cpus, Node::memory)
                .containsExactly(Pool.of(16, 6, 10), new Space(64 * GIB, 32 * GIB, true));
        assertThat(client.node("podlevel"))
                .extracting(Node::cpus, Node::memory)
                .containsExactly(Pool.of(16, 12, 4), new Space(64 * GIB, 16 * GIB, true));
    }

    @Test
    void cardsAreCountedAndSharesAreNot() throws Exception {
        assertThat(as("{token: admin-token}").read().nodes())
                .filteredOn(node -> node.cards() != null)
                .extracting(Node::name, Node::gpus, node -> node.cards().shared())
                .contains(
                        tuple("sliced", Pool.of(1, 1, 0), true),
                        tuple("hami", Pool.of(2, 0, 2), true),
                        tuple("amd", Pool.of(8, 2, 6), false),
                        tuple("mig", Pool.of(2, 0, 2), true));
    }

    @Test
    void anMpiJobOfANewerVersionIsListed() throws Exception {
        Report report = as("{token: admin-token}").read();

        assertThat(report.tasks())
                .filteredOn(task -> !"Pod".equals(task.spec().workloadKind()))
                .extracting(Task::name, Task::state, Task::gpus)
                .containsExactly(tuple("allreduce", TaskState.RUNNING, 4L));
        assertThat(report.notes().toString()).contains("tfjobs").doesNotContain("mpijobs");
    }

    @Test
    void aRoleNeedsNoRightsToKindsThatAreNotInstalled() throws Exception {
        grant("namespaces/default/role", "team", """
[{"apiGroups": ["", "apps", "kubeflow.org"], "verbs": ["get", "list", "watch"],
  "resources": ["pods", "services", "events", "resourcequotas", "deployments", "mpijobs"]}]""");
        Report report = as("{token: team-token}", "default").read();

        assertThat(report.problems()).isEmpty();
        assertThat(report.tasks())
                .extracting(Task::name)
                .containsExactlyInAnyOrder("allreduce", "on-amd", "on-leaving", "on-sliced");
        assertThat(report.notes())
                .extracting(Message::key)
                .containsExactly(
                        "kubernetes.noNodes",
                        "kubernetes.notInstalled",
                        "kubernetes.wouldShow.claims",
                        "kubernetes.wouldShow.workloads");
    }

    @Test
    void aMergedAuthorityIsTrusted() throws Exception {
        Files.copy(folder.resolve("ca.pem"), folder.resolve("tls.crt"));

        assertThat(filledIn("kubeconfig-merge-key").read().nodes()).hasSize(nodes);
    }

    /** The server shows this certificate only to a handshake that names it. */
    @Test
    void theServerNameChoosesTheCertificate() throws Exception {
        assertThat(filledIn("kubeconfig-tls-server-name").read().nodes()).hasSize(nodes);
    }

    /** The server refuses each part that the user may not impersonate, which shows that it arrived as meant. */
    @Test
    void theServerSeesAnImpersonatedUidAndExtras() throws Exception {
        grant("clusterrole", "operator", """
[{"apiGroups": ["", "authentication.k8s.io"], "verbs": ["impersonate"], "resourceNames": ["reader", "u-1", "vision"],
  "resources": ["users", "uids", "userextras/example.org/team"]}]""");
        String user = "{token: operator-token, as: reader, as-uid: %s, as-user-extra: {example.org/team: [%s]}}";

        assertThat(version(user.formatted("u-1", "vision")).path("gitVersion").asText())
                .startsWith("v1.");
        assertThat(version(user.formatted("u-2", "vision")).path("message").asText())
                .contains("uids", "u-2");
        assertThat(version(user.formatted("u-1", "speech")).path("message").asText())
                .contains("example.org/team", "speech");
    }

    @Test
    void aMissingForeignOrExpiredClientCertificateIsNamed() throws Exception {
        String user = "{client-certificate: client.pem, client-key: client.key}";
        TestAuthority other = new TestAuthority(Files.createDirectory(folder.resolve("other")));
        other.client();
        HeldCertificate expired = new HeldCertificate.Builder()
                .signedBy(api.authority)
                .commonName("reader")
                .validityInterval(1000, 2000)
                .build();
        Files.writeString(folder.resolve("client.pem"), expired.certificatePem());
        Files.writeString(folder.resolve("client.key"), expired.privateKeyPkcs8Pem());

        assertFails(SourceState.UNAUTHORIZED, "kubernetes.noCredentials", as("{}")::read);
        assertFails(SourceState.UNAUTHORIZED, "kubernetes.certificateRefused", as(user)::read);
        assertFails(
                SourceState.UNAUTHORIZED,
                "kubernetes.certificateRefused",
                as(user.replace(": client", ": other/client"))::read);
    }

    private JsonNode version(String user) throws Exception {
        return ((KubernetesReads) as(user).source()).get("version", Map.of(), reply -> reply.tree());
    }

    private ClusterClient filledIn(String name) throws IOException {
        String text = Files.readString(CASES.resolve(name).resolve("kubeconfig.yaml"))
                .replace("PORT", String.valueOf(api.port()))
                .replace("TOKEN", "admin-token");
        return new ClusterClient(sources.open(ClusterClient.connection(Files.writeString(folder.resolve(name), text))));
    }

    private ClusterClient as(String user, String... namespaces) throws IOException {
        return new ClusterClient(sources.open(ClusterClient.connection(api.kubeconfig(user), namespaces)));
    }

    private static void grant(String role, String user, String rules) {
        api.create(RBAC + role + "s", "{\"metadata\": {\"name\": \"%s\"}, \"rules\": %s}".formatted(user, rules));
        api.create(RBAC + role + "bindings", """
{"metadata": {"name": "%1$s"}, "roleRef": {"kind": "%2$s", "name": "%1$s"}, "subjects": [{"kind": "User", "name": "%1$s"}]}""".formatted(user, role.startsWith("cluster") ? "ClusterRole" : "Role"));
    }
}
