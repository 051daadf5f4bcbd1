package dev.pcmconsole.services.faults;

import dev.pcmconsole.services.alertmanager.AlertmanagerType;
import dev.pcmconsole.services.config.Config;
import dev.pcmconsole.services.config.ConfigException;
import dev.pcmconsole.services.config.ConfigParser;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.demo.DemoFederation;
import dev.pcmconsole.services.demo.DemoSize;
import dev.pcmconsole.services.demo.kubernetes.KubernetesServer;
import dev.pcmconsole.services.kubernetes.KubernetesType;
import dev.pcmconsole.services.nvidiasmi.NvidiaSmiType;
import dev.pcmconsole.services.pcmgrpc.PcmGrpcType;
import dev.pcmconsole.services.pcmrest.PcmRestType;
import dev.pcmconsole.services.prometheus.PrometheusType;
import dev.pcmconsole.services.slurm.SlurmType;
import dev.pcmconsole.services.source.SourceType;
import dev.pcmconsole.services.system.UserFolders;
import dev.pcmconsole.services.tensorfusion.TensorFusionType;
import dev.pcmconsole.services.testing.PlayedAlertmanager;
import dev.pcmconsole.services.testing.TestAuthority;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The demo with a fault proxy before one server of each kind, and a configuration that goes through them. */
final class ProxiedDemo implements AutoCloseable {
    private static final List<SourceType> TYPES = List.of(
            new PcmGrpcType(),
            new PcmRestType(),
            new SlurmType(),
            new KubernetesType(),
            new PrometheusType(),
            new TensorFusionType(),
            new NvidiaSmiType(),
            new AlertmanagerType());

    private static final String CONFIG = """
            followMetricsUrls: false
            connections:
              - {name: grpc, type: pcm-grpc, address: '%s', token: {file: token}, <<: &proxied {refresh: 1s, timeout: 2s, tls: {ca: ca.pem}}}
              - {name: rest, type: pcm-rest, url: '%s', token: {file: token}, <<: *proxied}
              - {name: slurm, type: slurm, url: '%s', user: %s, token: {file: token}, <<: *proxied}
              - {name: prometheus, type: prometheus, url: '%s', token: {file: token}, <<: *proxied}
              - {name: hypervisor, type: tensorfusion, url: '%s', <<: *proxied}
              - {name: alertmanager, type: alertmanager, url: '%s', token: {file: token}, <<: *proxied}
              - {name: kubernetes, type: kubernetes, kubeconfig: kubeconfig, <<: *proxied}
              - {name: hypervisors, type: tensorfusion, kubernetes: kubernetes, <<: *proxied}
              - {name: witness, type: slurm, url: '%s', user: %4$s, token: {file: demo.yaml.ridgeway-campus.token}, refresh: 500ms}
              - {name: sleeper, type: prometheus, url: '%s', refresh: 1h}
            """;

    /** By the name of their connection. {@code hypervisors} reads through that of {@code kubernetes}. */
    final Map<String, FaultProxy> proxies = new LinkedHashMap<>();

    private final Path folder;
    private final DemoFederation demo;
    private final Map<String, Connection> direct = new HashMap<>();
    private final PlayedAlertmanager alertmanager = new PlayedAlertmanager();
    private TestAuthority authority;
    private String token = Gate.FIRST_TOKEN;

    ProxiedDemo(Path folder, Clock clock) throws IOException, ConfigException {
        this.folder = folder;
        demo = DemoFederation.start(DemoSize.SMALL, clock);
        demo.writeConfig(folder.resolve("demo.yaml"));
        parser().read(folder.resolve("demo.yaml")).connections().forEach(each -> direct.put(each.name(), each));
        authority = new TestAuthority(folder);

        String kubeconfig = secret("northwind-k8s.kubeconfig");
        String cluster = find("server: '(.+?)'", kubeconfig);
        String clusterToken = find("token: '(.+?)'", kubeconfig);
        add("grpc", new GrpcGate(direct.get("federation").endpoint().port()));
        add("rest", new HttpGate(url("coordinator"), secret("coordinator.token")));
        add("slurm", new HttpGate(url("harbor-slurm"), secret("harbor-slurm.token")));
        add("prometheus", new HttpGate(url("ridgeway-gpus"), ""));
        alertmanager.answer("GET alerts", 200, "[{'fingerprint': 'a1', 'labels': {'alertname': 'DiskFull'}}]");
        add("alertmanager", new HttpGate(alertmanager.url().toString().replaceFirst("/$", ""), ""));
        add("kubernetes", new HttpGate(cluster, clusterToken));
        add(
                "hypervisor",
                new HttpGate(
                        cluster + "/api/v1/namespaces/tensor-fusion-sys/pods/hypervisor-nw-gpu01:8000/proxy",
                        clusterToken));
        proxies.get("hypervisor").gate.token = null;
        authority.trustOnly();
        writeToken();
    }

    /** Beside the proxied connections there are two direct ones: a {@code witness}, and a {@code sleeper} that seldom reads. */
    Config config() throws ConfigException {
        return config(yaml());
    }

    /** The text of {@link #config()}, with a line for each connection. */
    String yaml() {
        return CONFIG.formatted(
                proxies.get("grpc").url(),
                proxies.get("rest").url(),
                proxies.get("slurm").url(),
                direct.get("harbor-slurm").texts().get("user"),
                proxies.get("prometheus").url(),
                proxies.get("hypervisor").url(),
                proxies.get("alertmanager").url(),
                url("ridgeway-campus"),
                url("ridgeway-gpus").replace("ridgeway", "tidewater"));
    }

    Config config(String yaml) throws ConfigException {
        return parser().parse(yaml, folder.resolve("config.yaml"));
    }

    /** A gate before the Slurm that has accounting, which takes the same token as the others. Its owner closes it. */
    HttpGate accountedSlurm() throws IOException {
        return new HttpGate(url("ridgeway-campus"), secret("ridgeway-campus.token"));
    }

    String url(String demoConnection) {
        return direct.get(demoConnection).address();
    }

    void begin(Fault fault) throws IOException {
        if (fault == Fault.NEW_TOKEN) {
            token = "second-token";
        } else if (fault == Fault.CHANGED_CERTIFICATE) {
            authority = new TestAuthority(folder);
        }
        for (FaultProxy proxy : proxies.values()) {
            proxy.gate.token = proxy.gate.token == null ? null : token;
            proxy.present(authority.server());
            proxy.set(fault);
        }
    }

    /** The servers are well again, and whatever renews the token and the authority has written their files. */
    void end(Fault fault) throws IOException {
        for (FaultProxy proxy : proxies.values()) {
            proxy.set(Fault.NONE);
        }
        if (fault == Fault.NEW_TOKEN) {
            writeToken();
        } else if (fault == Fault.CHANGED_CERTIFICATE) {
            authority.trustOnly();
        }
    }

    @Override
    public void close() {
        proxies.values().forEach(FaultProxy::close);
        alertmanager.close();
        demo.close();
    }

    private void writeToken() throws IOException {
        Files.writeString(folder.resolve("token"), token);
        Files.writeString(
                folder.resolve("kubeconfig"),
                KubernetesServer.kubeconfig(proxies.get("kubernetes").url(), token));
    }

    private void add(String name, Gate gate) throws IOException {
        proxies.put(name, new FaultProxy(gate, authority.server()));
    }

    private ConfigParser parser() {
        return new ConfigParser(TYPES, UserFolders.of("Linux", folder, Map.of()));
    }

    private String secret(String name) throws IOException {
        return Files.readString(folder.resolve("demo.yaml." + name)).strip();
    }

    private static String find(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }
}
