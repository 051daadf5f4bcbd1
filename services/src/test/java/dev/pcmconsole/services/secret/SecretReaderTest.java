package dev.pcmconsole.services.secret;

import static dev.pcmconsole.services.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.source.SourceException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretReaderTest {
    private final SecretReader reader =
            new SecretReader(Map.of("GOOD", " abc123\n", "BLANK", " ", "TWO", "hush\nhush"));

    @TempDir
    Path folder;

    @Test
    void readsAVariable() throws SourceException {
        assertThat(read(new SecretRef.InEnvironment("GOOD"))).isEqualTo("abc123");
    }

    @ParameterizedTest
    @CsvSource({"UNSET,secret.envUnset", "BLANK,secret.empty", "TWO,secret.notOneLine"})
    void refusesAnUnusableValueWithoutQuotingIt(String variable, String key) {
        assertThat(refused(key, new SecretRef.InEnvironment(variable)).toString())
                .contains(variable)
                .doesNotContain("hush");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE"})
    void readsAFileAsAnyShellWritesIt(String charset) throws Exception {
        Path file = Files.writeString(folder.resolve("token"), "\uFEFFabc123\r\n", Charset.forName(charset));

        assertThat(read(new SecretRef.InFile(file))).isEqualTo("abc123");
    }

    @ParameterizedTest
    @ValueSource(strings = {"SLURM_JWT=a.b=\n", "export SLURM_JWT='a.b='", "\u00A0a.b=\u00A0"})
    void takesATokenAsScontrolPrintsItFromEveryPlace(String printed) throws Exception {
        assertThat(read(new SecretRef.Typed(printed))).isEqualTo("a.b=");
        assertThat(read(new SecretRef.InFile(Files.writeString(folder.resolve("jwt"), printed))))
                .isEqualTo("a.b=");
        assertThat(new SecretReader(Map.of("JWT", printed)).read(new SecretRef.InEnvironment("JWT"), Duration.ZERO))
                .isEqualTo("a.b=");
    }

    @Test
    void takesASecretUpToItsLimit() throws SourceException {
        assertThat(read(new SecretRef.Typed("x".repeat(65_536)))).hasSize(65_536);
        refused("secret.tooLong", new SecretRef.Typed("x".repeat(65_537)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "eyJhbGciOiJIUzI1NiJ9.eyJzdW4iOiJvcHMifQ.c2lnbmVk",
                "SLURM_JWT=abcdef",
                "opensesame-4711",
                "ghp_Zx81kQ0pLm3Tt7VbN5aa",
                "MFRGGZDFMZTWQ2LKNNWG",
                "0b9c7c1e-52aa-4f0e-9d3b-6f1d2a7c8e90",
                "k9Yt3/Qm+Zr1xW=="
            })
    void doesNotRepeatATokenThatWasPastedInPlaceOfAName(String token) {
        Map.of(
                        new SecretRef.InEnvironment(token),
                        "secret.envUnsetHidden",
                        new SecretRef.InFile(folder.resolve(token)),
                        "secret.fileHidden",
                        command(token),
                        "secret.commandMissing")
                .forEach((ref, key) -> assertThat(refused(key, ref) + " " + SecretReader.describe(ref))
                        .doesNotContain(token.substring(0, 5), token.substring(token.length() - 6)));
    }

    @Test
    void refusesAMissingOrHugeFileAndAFolder() throws IOException {
        refused("source.file.missing", new SecretRef.InFile(folder.resolve("none")));
        refused("secret.tooLong", new SecretRef.InFile(Files.writeString(folder.resolve("huge"), "x".repeat(200_000))));
        assertThatThrownBy(() -> read(new SecretRef.InFile(folder))).isInstanceOf(SourceException.class);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void runsACommandInTheConfigurationsFolder() throws Exception {
        Files.writeString(folder.resolve("printed"), "SLURM_JWT=abc123\n");

        assertThat(read(command("cat", "printed"))).isEqualTo("abc123");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void explainsACommandThatFailsWithoutQuotingIt() {
        assertThat(refused("secret.commandFailed", command("sh", "-c", "echo hush; echo hush >&2; exit 3"))
                        .arguments())
                .containsExactly("sh", 3);
        refused("secret.commandMissing", command(folder.resolve("none").toString()));
        assertFails(
                SourceState.UNAUTHORIZED,
                "secret.commandHung",
                () -> reader.read(command("sleep", "600"), Duration.ofMillis(100)));
    }

    private SecretRef command(String... argv) {
        return new SecretRef.FromCommand(List.of(argv), folder);
    }

    private String read(SecretRef ref) throws SourceException {
        return reader.read(ref, Duration.ofMinutes(1));
    }

    private Message refused(String key, SecretRef ref) {
        return assertFails(SourceState.UNAUTHORIZED, key, () -> read(ref));
    }
}
