package dev.pcmconsole.services.kubernetes.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.services.source.SourceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;

class KubeconfigShapesTest {
    private static final String SOUND = """
current-context: a
contexts:
- {name: a, context: {cluster: c, user: u}}
clusters:
- name: c
  cluster: &c {server: "https://api.test", certificate-authority: ca.pem}
users:
- name: u
  user: {<<: *c, token: hunter2, as-user-extra: {k: [v]}, exec: {command: x, env: [{name: A, value: b}]}}
""";

    @Property(seed = "73", tries = 400)
    void aDamagedFileIsReadOrRefusedWithoutQuotingItsSecret(
            @ForAll @IntRange(max = 260) int place,
            @ForAll
                    @Chars({'{', '}', '[', ']', ':', ' ', '\n', '\t', '"', '*', '&', '!', '~', '-', '\0', '\\', 'x'})
                    @StringLength(max = 3)
                    String damage)
            throws IOException {
        Path file = Files.createTempFile("kubeconfig", ".yaml");
        try {
            Files.writeString(file, new StringBuilder(SOUND).insert(place, damage));
            assertThat(Kubeconfig.load(List.of(file), null).toString()).doesNotContain("hunter2");
        } catch (SourceException refusal) {
            assertThat(damage).isNotEmpty();
            assertThat(refusal.reason().toString()).doesNotContain("hunter2");
        } finally {
            Files.delete(file);
        }
    }
}
