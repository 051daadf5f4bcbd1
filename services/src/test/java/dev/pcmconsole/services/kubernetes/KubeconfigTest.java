package dev.pcmconsole.services.kubernetes;

import static dev.pcmconsole.services.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.http.Pem;
import dev.pcmconsole.services.http.Reply;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.source.Clusters;
import dev.pcmconsole.services.source.KubernetesReads;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.testing.TestAuthority;
import dev.pcmconsole.services.testing.TestProxy;
import dev.pcmconsole.services.testing.TestSources;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import mockwebserver3.RecordedRequest;
import okhttp3.Headers;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KubeconfigTest {
    @RegisterExtension
    final TestSources sources = new TestSources();

    @TempDir
    Path folder;

    private FakeApi api;

    @BeforeEach
    void start() throws IOException {
        api = new FakeApi();
    }

    @AfterEach
    void stop() {
        api.close();
    }

    @Test
    void theFilesOfKubeconfigAreMergedAndTheFirstWins() throws Exception {
        Path first = Files.writeString(folder.resolve("first"), "users: [{name: u, user: {token: from-first}}]");
        Path second = api.kubeconfig(folder, "{token: from-second}");
        Map<String, String> environment = Map.of(
                "HOME",
                folder.toString(),
                "KUBECONFIG",
                String.join(
                        File.pathSeparator, folder.resolve("absent").toString(), first.toString(), second.toString()));

        try (SourceOpener.Opened opened = new SourceOpener(sources.clock, environment, ReplyLimits.STANDARD)
                .open(Connection.to("k", new KubernetesType(), null).build())) {
            ask(opened.source());
        }
        assertThat(api.lastAuthorization()).isEqualTo("Bearer from-first");
    }

    @Test
    void aMissingContextIsNeverReplacedByTheCurrentOne() throws Exception {
        Path file = api.kubeconfig(folder, "{}");
        Source source = sources.open(
                ClusterClient.connection(file).texts(Map.of("kubeconfig", file.toString(), "context", "prod")));

        assertThat(assertFails(SourceState.ERROR, "kubernetes.notInKubeconfig", source::read)
                        .arguments())
                .containsExactly("context", "prod", "[one]");
        assertThat(api.requests).isEmpty();
    }

    @Test
    void aBrokenFileIsNamedAndNotQuoted() throws Exception {
        Path file = folder.resolve("kubeconfig");
        Source source = sources.open(ClusterClient.connection(file));

        assertFails(SourceState.ERROR, "kubernetes.noKubeconfig", source::read);
        Files.writeString(file, "users:\n  - {token: hunter2-secret, [");
        assertThat(assertFails(SourceState.ERROR, "kubernetes.badKubeconfigAt", source::read)
                        .arguments())
                .containsExactly(file.toString(), "2");
        Files.writeString(file, "users:\n\t- name: u");
        assertFails(SourceState.ERROR, "kubernetes.tabInKubeconfig", source::read);
        Files.writeString(file, "kind: Config\ncurrent-context:\u00A0one\nusers: []");
        assertThat(assertFails(SourceState.ERROR, "config.atLine", source::read).arguments())
                .containsExactly(file.toString(), "2", Message.of("config.oddSpace", "U+00A0"));
        Files.writeString(file, "just words");
        assertFails(SourceState.ERROR, "kubernetes.badKubeconfig", source::read);
        FakeApi.kubeconfig(folder, "{}", "{}");
        assertFails(SourceState.ERROR, "kubernetes.noServer", source::read);
        api.kubeconfig(folder, "{}");
        assertThat(source.read().problems()).isEmpty();
    }

    @Test
    void aRotatedTokenFileIsReadAfterARefusal() throws Exception {
        Path token = Files.writeString(folder.resolve("token"), "old-token\n");
        Source source = sources.open(ClusterClient.connection(api.kubeconfig(folder, "{tokenFile: token}")));
        ask(source);
        api.routes.put(
                "GET /version",
                request -> FakeApi.json(
                        "Bearer new-token".equals(request.getHeaders().get("Authorization")) ? 200 : 401, "{}"));

        assertFails(SourceState.UNAUTHORIZED, "kubernetes.unauthorized", source::read);
        assertThat(source.secretChanged()).isFalse();
        Files.setLastModifiedTime(Files.writeString(token, "new-token"), FileTime.fromMillis(1000));
        assertThat(source.secretChanged()).isTrue();
        assertThat(source.read().problems()).isEmpty();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aPluginRunsOnceUntilItsTokenExpires() throws Exception {
        Files.writeString(folder.resolve("plugin"), """
#!/bin/sh
echo "$KUBERNETES_EXEC_INFO" >>"$1"
echo '{"status": {"token": "'$WHO-$(grep -c '"interactive":false' "$1")'", "expirationTimestamp": "2026-03-02T09:00:00Z"}}'
""").toFile().setExecutable(true);
        Source source = sources.open(ClusterClient.connection(api.kubeconfig(
                folder,
                "{exec: {command: ./plugin, args: ['%s'], env: [{name: WHO, value: ops}]}}"
                        .formatted(folder.resolve("runs and more")))));

        ask(source);
        ask(source);
        assertThat(api.lastAuthorization()).isEqualTo("Bearer ops-1");
        sources.clock.advance(Duration.ofHours(1));
        ask(source);
        assertThat(api.lastAuthorization()).isEqualTo("Bearer ops-2");
    }

    @ParameterizedTest
    @DisabledOnOs(OS.WINDOWS)
    @CsvSource(
            delimiter = '|',
            value = {
                "command: ./absent | ERROR | kubernetes.plugin.missing",
                "command: \"false\" | UNAUTHORIZED | kubernetes.plugin.failed",
                "command: echo, args: [hello] | ERROR | kubernetes.plugin.unreadable"
            })
    void aPluginThatFailsIsNamed(String exec, SourceState state, String key) throws Exception {
        assertFails(
                state,
                key,
                sources.open(ClusterClient.connection(api.kubeconfig(folder, "{exec: {" + exec + "}}")))::read);
        assertThat(api.requests).isEmpty();
    }

    @Test
    void theServerMustHaveTheAuthorityAndTheNameThatTheKubeconfigGives() throws Exception {
        TestAuthority authority = new TestAuthority(folder);
        authority.trustOnly();
        api.server.useHttps(authority
                .server(authority
                        .certificate()
                        .addSubjectAlternativeName("api.internal")
                        .build())
                .sslSocketFactory());

        assertFails(SourceState.ERROR, "source.tls.untrusted", () -> ask(https("")));
        assertFails(SourceState.ERROR, "source.tls.wrongName", () -> ask(https(", certificate-authority: ca.pem")));
        assertThat(assertFails(
                                SourceState.ERROR,
                                "source.tls.wrongName",
                                () -> ask(https(", certificate-authority: ca.pem, tls-server-name: other.internal")))
                        .arguments())
                .containsExactly("other.internal");
        assertThat(api.requests).isEmpty();
        ask(https(", certificate-authority: ca.pem, tls-server-name: api.internal"));
        ask(https(", insecure-skip-tls-verify: true"));
        assertThat(api.requests).hasSize(2);
    }

    @Test
    void anAuthorityInDerFormIsTaken() throws Exception {
        TestAuthority authority = new TestAuthority(folder);
        api.server.useHttps(authority.server().sslSocketFactory());
        byte[] der = Pem.certificates(Pem.read(authority.trustOnly().ca()), "ca")
                .get(0)
                .getEncoded();
        Files.write(folder.resolve("ca.cer"), der);

        ask(https(", certificate-authority: ca.cer"));
        ask(https(", certificate-authority-data: " + Base64.getEncoder().encodeToString(der)));
        assertThat(api.requests).hasSize(2);
        assertFails(
                SourceState.ERROR, "kubernetes.notBase64", () -> ask(https(", certificate-authority-data: ca.cer")));
    }

    @Test
    void aGatewayThatDemandsAClientCertificateIsNamedAsTheCause() throws Exception {
        api.server.useHttps(new TestAuthority(folder).server().sslSocketFactory());
        api.server.requireClientAuth();
        new TestAuthority(folder).client();
        String cluster = "{server: '" + api.url("https") + "', insecure-skip-tls-verify: true}";

        assertFails(
                SourceState.ERROR, "source.tls.clientMissing", () -> ask(https(", insecure-skip-tls-verify: true")));
        assertFails(
                SourceState.ERROR,
                "source.tls.clientRefused",
                sources.open(ClusterClient.connection(FakeApi.kubeconfig(
                        folder, cluster, "{client-certificate: client.pem, client-key: client.key}")))::read);
    }

    @Test
    void theConnectionsHeadersGoWithEveryCall() throws Exception {
        sources.open(ClusterClient.connection(api.kubeconfig(folder, "{}")).headers(Map.of("X-Gate", "north")))
                .read();

        assertThat(api.requests)
                .extracting(request -> request.getHeaders().get("X-Gate"))
                .hasSizeGreaterThan(5)
                .containsOnly("north");
    }

    @Test
    void theServerNameIsSentInTheHandshake() throws Exception {
        TestAuthority authority = new TestAuthority(folder);
        api.server.useHttps(authority.server().sslSocketFactory());

        for (String name : List.of("api.internal", "kubernetes")) {
            ask(https(", insecure-skip-tls-verify: true, tls-server-name: " + name));
        }
        assertThat(api.requests)
                .extracting(RecordedRequest::getHandshakeServerNames)
                .containsExactly(List.of("api.internal"), List.of("kubernetes"));
    }

    @Test
    void mergeKeysAndJsonAreReadAsKubectlReadsThem() throws Exception {
        String yaml = """
preferences:
  a: &first {token: "007", as: ann}
  b: &second {<<: {as-uid: u-1}, token: other, as: bob}
  c: &loop {<<: *loop, server: "%s"}
current-context: one
contexts: [{name: one, context: {cluster: c, user: u}}]
clusters: [{name: c, cluster: {<<: *loop}}]
users: [{name: u, user: {as: own, <<: [*first, *second]}}]
---
current-context: ignored
""";
        String json = """
{
\t"current-context":\t"one",
\t"contexts": [{"name": "one", "context": {"cluster": "c", "user": "u"}}],
\t"clusters": [{"name": "c", "cluster": {"server": "%s", "proxy-url": null}}],
\t"users": [{"name": "u", "user": {"token": "007", "as": "own", "as-uid": "u-1", "exec": null}}]
}""";
        for (String text : List.of(
                yaml.formatted(api.url("http")), json.formatted(api.url("http").replace("/", "\\/")))) {
            ask(sources.open(ClusterClient.connection(Files.writeString(folder.resolve("config"), text))));
        }

        assertThat(api.requests)
                .extracting(RecordedRequest::getHeaders)
                .extracting(sent ->
                        List.of(sent.get("Authorization"), sent.get("Impersonate-User"), sent.get("Impersonate-Uid")))
                .hasSize(2)
                .containsOnly(List.of("Bearer 007", "own", "u-1"));
    }

    @Test
    void impersonationIsSentWhole() throws Exception {
        ask(sources.open(ClusterClient.connection(api.kubeconfig(
                folder, "{as: 小王, as-groups: [a, b], as-user-extra: {example.org/team name: [x, y]}}"))));

        Headers sent = api.requests.get(0).getHeaders();
        assertThat(sent.get("Impersonate-User")).isEqualTo("小王");
        assertThat(sent.values("Impersonate-Group")).containsExactly("a", "b");
        assertThat(sent.values("Impersonate-Extra-example.org%2Fteam%20name")).containsExactly("x", "y");
        assertFails(
                SourceState.ERROR,
                "kubernetes.controlCharacter",
                sources.open(ClusterClient.connection(api.kubeconfig(folder, "{as: \"a\\r\\nX: y\"}")))::read);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aFailingPluginsLastWordsAreShownWithoutItsSecrets() throws Exception {
        Files.writeString(folder.resolve("plugin"), """
#!/bin/sh
printf 'one\\ntwo\\n\\n\\033[31msession expired\\033[0m\\nsent %s and %s\\ntoken=abcdef123\\n' "$2" "$MY_PASSWORD" >&2
exit 3
""").toFile().setExecutable(true);
        Source source = sources.open(
                ClusterClient.connection(
                        api.kubeconfig(
                                folder,
                                "{exec: {command: ./plugin, args: [--client-secret, swordfish], env: [{name: MY_PASSWORD, value: marlin}]}}")));

        assertThat(assertFails(SourceState.UNAUTHORIZED, "kubernetes.plugin.said", source::read)
                        .arguments())
                .containsExactly(
                        Message.of("kubernetes.plugin.failed", "./plugin", 3),
                        "session expired sent •••• and •••• token=••••");
    }

    @Test
    void aServerThatKnowsNoSuchUserIsExplainedByWhatWasSent() throws Exception {
        new TestAuthority(folder).client();
        api.routes.put("GET /version", request -> FakeApi.json(401, "{}"));

        assertFails(
                SourceState.UNAUTHORIZED,
                "kubernetes.noCredentials",
                sources.open(ClusterClient.connection(api.kubeconfig(folder, "{}")))::read);
        assertFails(
                SourceState.UNAUTHORIZED,
                "kubernetes.certificateRefused",
                sources.open(ClusterClient.connection(
                        api.kubeconfig(folder, "{client-certificate: client.pem, client-key: client.key}")))::read);
    }

    @Test
    void theKubeconfigsProxyTakesThePlaceOfTheEnvironments() throws Exception {
        api.server.useHttps(new TestAuthority(folder).server().sslSocketFactory());
        try (TestProxy usual = new TestProxy(api.server.getPort());
                TestProxy own = new TestProxy(api.server.getPort())) {
            SourceOpener opener = new SourceOpener(
                    sources.clock,
                    Map.of("HTTPS_PROXY", usual.address(), "NO_PROXY", "*.corp.test"),
                    ReplyLimits.STANDARD);
            for (String more : List.of("", ", proxy-url: 'socks5://" + own.address() + "'")) {
                Path file = FakeApi.kubeconfig(
                        folder,
                        "{server: 'https://api.lab.test:6443', insecure-skip-tls-verify: true" + more + "}",
                        "{}");
                try (SourceOpener.Opened opened =
                        opener.open(ClusterClient.connection(file).build())) {
                    ask(opened.source());
                }
            }

            assertThat(usual.asked).singleElement().asString().startsWith("CONNECT api.lab.test:6443 ");
            assertThat(own.asked).containsExactly("SOCKS api.lab.test:6443");
        }
    }

    @Test
    void aLentConnectionNoticesARenewedAuthority() throws Exception {
        TestAuthority right = new TestAuthority(folder);
        api.server.useHttps(right.server().sslSocketFactory());
        new TestAuthority(folder).trustOnly();
        KubernetesReads cluster = (KubernetesReads) https(", certificate-authority: ca.pem");

        assertFails(SourceState.ERROR, "source.tls.untrusted", () -> cluster.get("version", Map.of(), Reply::status));
        Files.setLastModifiedTime(right.trustOnly().ca(), FileTime.fromMillis(1000));
        assertThat(cluster.<Integer>get("version", Map.of(), Reply::status)).isEqualTo(200);
    }

    @Test
    void anotherSourceCanReadThroughANamedConnection() throws Exception {
        SourceOpener opener = new SourceOpener(sources.clock, Map.of(), ReplyLimits.STANDARD);
        Connection cluster = ClusterClient.connection(api.kubeconfig(folder, "{token: lent-token}"))
                .build();
        opener.lend(List.of(cluster));
        try (SourceOpener.Opened borrower = opener.open(cluster)) {
            Clusters clusters = borrower.context().clusters();
            int status = clusters.named("cluster")
                    .get("api/v1/namespaces/a/pods/b:8000/proxy/x", Map.of("q", "1"), reply -> reply.status());
            assertThat(status).isEqualTo(200);
            assertThat(api.requests.get(0).getTarget()).isEqualTo("/api/v1/namespaces/a/pods/b:8000/proxy/x?q=1");
            assertThat(api.lastAuthorization()).isEqualTo("Bearer lent-token");
            opener.lend(List.of());
            assertFails(SourceState.ERROR, "source.noCluster", () -> clusters.named("cluster"));
        }
    }

    private Source https(String more) throws IOException {
        return sources.open(ClusterClient.connection(
                FakeApi.kubeconfig(folder, "{server: '" + api.url("https") + "'" + more + "}", "{token: some-token}")));
    }

    private static void ask(Source source) throws SourceException {
        source.probes().get(1).check().run();
    }
}
