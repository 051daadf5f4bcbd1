package dev.pcmconsole.services.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.services.kubernetes.KubernetesType;
import dev.pcmconsole.services.pcmgrpc.PcmGrpcType;
import dev.pcmconsole.services.prometheus.PrometheusType;
import dev.pcmconsole.services.slurm.SlurmType;
import dev.pcmconsole.services.system.UserFolders;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class ConfigPropertiesTest {
    private static final Path FILE = Path.of("no-such-folder", "config.yaml");
    private static final ConfigParser PARSER = new ConfigParser(
            List.of(new PcmGrpcType(), new SlurmType(), new KubernetesType(), new PrometheusType()),
            UserFolders.of("Linux", Path.of("no-such-home"), Map.of()));
    private static final String SAMPLE = """
            version: 1
            readOnly: false
            connections:
              - &hub {name: hub, type: pcm-grpc, address: "hub.example.org:2004", timeZone: UTC, tls: true}
              - name: east
                type: slurm
                url: http://head.example.org:6820
                user: ops
                token: {file: slurm.jwt}
                logs: {mount: {remote: /scratch, local: ~/scratch}}
                refresh: 30s
              - {name: k8s, type: kubernetes, kubeconfig: kube, namespaces: [a, b]}
              - {name: gpus, type: prometheus, url: "http://metrics.example.org", selector: {site: east}}
            tenantAliases: {nlp: language}
            contacts: {east: {name: East, email: [a@example.org]}}
            """;
    private static final List<String> DAMAGE = List.of(
            "",
            "~",
            "[]",
            "{}",
            "[[a]]",
            "{a: {b: c}}",
            "{[a]: b}",
            "*hub",
            "*none",
            "&x [*x]",
            "&y {<<: *y}",
            "<<",
            "!!set",
            "!x",
            "-1",
            "1e999",
            "99999999999999999999d",
            "''",
            "\"\\0\"",
            "\"\\xZ\"",
            "\"\\UFFFFFFFF\"",
            "\t",
            "\n",
            "\n---\n",
            ":",
            "- ",
            "#",
            "%",
            "\0",
            "\uD800",
            "联邦");

    @Property(seed = "81", tries = 1000)
    void aDamagedFileIsReadOrIsRefusedByName(@ForAll Random random) {
        List<String> words = new ArrayList<>(List.of(SAMPLE.split("(?<=[\\s{}\\[\\],])|(?=[\\s{}\\[\\],])", -1)));
        for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
            int at = random.nextInt(words.size());
            // Most edits of punctuation only break the YAML, so words are preferred.
            while (words.get(at).length() < 2 && random.nextInt(8) > 0) {
                at = random.nextInt(words.size());
            }
            words.set(
                    at,
                    random.nextInt(4) == 0
                            ? words.get(random.nextInt(words.size()))
                            : DAMAGE.get(random.nextInt(DAMAGE.size())));
        }
        try {
            assertThat(PARSER.parse(String.join("", words), FILE).connections())
                    .extracting(Connection::name)
                    .doesNotHaveDuplicates();
        } catch (ConfigException refusal) {
            assertThat(refusal.reason().toString()).contains("config.yaml");
        }
    }

    @Property(seed = "82", tries = 100)
    void whatIsWrittenIsReadWithAnyLineEnds(
            @ForAll @AlphaChars @CharRange(from = '一', to = '丯') @StringLength(min = 1, max = 12) String name,
            @ForAll @IntRange(min = 1, max = 65_535) int port,
            @ForAll @IntRange(min = 100, max = 86_400_000) int millis,
            @ForAll boolean windows)
            throws ConfigException {
        String text =
                "connections:\n- name: '%s'\n  type: prometheus\n  url: http://metrics.example.org:%d\n  refresh: %dms\n"
                        .formatted(name, port, millis);

        assertThat(PARSER.parse(windows ? text.replace("\n", "\r\n") : text, FILE)
                        .connections())
                .singleElement()
                .extracting(Connection::name, read -> read.endpoint().port(), Connection::refresh, Connection::line)
                .containsExactly(name, port, Duration.ofMillis(millis), 2);
    }

    @Test
    void theSampleIsSoundBeforeItIsDamaged() throws ConfigException {
        assertThat(PARSER.parse(SAMPLE, FILE).connections()).hasSize(4);
    }
}
