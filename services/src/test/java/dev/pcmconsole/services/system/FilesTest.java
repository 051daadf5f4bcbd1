package dev.pcmconsole.services.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FilesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void decodesTextWithAByteOrderMark(String charset) throws IOException {
        assertThat(TextFiles.decode("\uFEFF华东".getBytes(charset))).isEqualTo("华东");
    }

    @ParameterizedTest
    @CsvSource({"café, ISO-8859-1", "name: a, UTF-16LE", "name: 华东, UTF-16BE"})
    void refusesAnotherEncodingAndUtf16WithoutAMark(String text, String charset) {
        IOException failure = catchThrowableOfType(IOException.class, () -> TextFiles.decode(text.getBytes(charset)));

        assertThat(TextFiles.explain(folder, failure).key()).isEqualTo("source.file.encoding");
    }

    @Test
    void replacesAFileAndLeavesNoDraft() throws IOException {
        Path file = folder.resolve("new/state.json");

        AtomicFiles.write(file, "a longer first text".getBytes(UTF_8));
        AtomicFiles.write(file, "second".getBytes(UTF_8));

        assertThat(file).hasContent("second");
        assertThat(file.getParent().toFile().list()).containsExactly("state.json");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void writesForTheOwnerAlone() throws IOException {
        AtomicFiles.write(folder.resolve("state"), new byte[1]);

        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve("state"))))
                .isEqualTo("rw-------");
    }

    @Test
    void leavesNoDraftWhenItFails() throws IOException {
        Files.createDirectories(folder.resolve("taken/inside"));

        assertThatThrownBy(() -> AtomicFiles.write(folder.resolve("taken"), new byte[1]))
                .isInstanceOf(IOException.class);
        assertThat(folder.toFile().list()).containsExactly("taken");
    }

    @ParameterizedTest
    @CsvSource({"Linux,.config", "Mac OS X,Library/Application Support", "Windows 11,AppData/Roaming"})
    void findsThePlatformsConfiguration(String system, String place) {
        assertThat(UserFolders.of(system, folder, Map.of("XDG_CONFIG_HOME", "")).configFile())
                .isEqualTo(folder.resolve(place).resolve("pcm-console/config.yaml"));
    }

    @Test
    void obeysTheEnvironmentAndResolvesPathsAsWritten() {
        Path home = folder.resolve("home");
        Path base = folder.resolve("etc");
        UserFolders folders =
                UserFolders.of("Linux", folder, Map.of("HOME", home.toString(), "XDG_STATE_HOME", base.toString()));

        assertThat(folders.state()).isEqualTo(base.resolve("pcm-console"));
        assertThat(Stream.of("~", "~/ca.pem", "../ca.pem", "~ops").map(written -> folders.resolve(base, written)))
                .containsExactly(home, home.resolve("ca.pem"), folder.resolve("ca.pem"), base.resolve("~ops"));
    }
}
