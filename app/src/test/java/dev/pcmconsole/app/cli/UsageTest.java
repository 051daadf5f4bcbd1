package dev.pcmconsole.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.RowKind;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UsageTest {
    @TempDir
    Path home;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--help",
                "status --help",
                "wall --help",
                "get -h",
                "snapshot --help",
                "doctor --help",
                "demo --help"
            })
    void everyCommandHasHelp(String arguments) {
        Run run = Run.at(home, arguments.split(" "));

        assertThat(run.status()).isZero();
        assertThat(run.out()).contains("Usage: pcm-console", "--config").doesNotContain("${", "cli.help", "null");
    }

    @Test
    void helpNamesEveryKindOfRow() {
        assertThat(Run.at(home, "get", "--help").out())
                .contains(Stream.of(RowKind.values()).map(Names::of).toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            statsu | Did you mean “status”?
            get | KIND
            get taks | Did you mean “tasks”?
            get events --since soon | not a length of time
            get tasks --since 1d..2d | Give a start
            get usage --since 5000d | at most 1,100 days
            get nodes --since 1d | only for
            get tasks --by user | only for
            wall --screen 0 | --screen
            get tasks -o xml | table, json, csv
            get tasks --filter stat:running | state
            get tasks --filter gpus>many | many
            --demo=huge status | small, large
            --demo status --config x.yaml | exclude each other
            status --colour | --colour
            --config missing.yaml status | missing.yaml does not exist
            snapshot overview | --out
            snapshot wall --at 2h --out x.png | takes no --at
            doctor --at 2h | takes no --at
            status --at yesterday | 2h (ago), 03:10
            record | nothing to record
            snapshot overview --out config.yaml | not the name of a PNG file
            snapshot overview --out no/such/x.png | does not exist
            snapshot overview --out x.png --size 10x10 | is not a size
            snapshot overveiw --out x.png | Did you mean “overview”?
            """)
    void aMistakeIsNamedAndExitsWithTwo(String arguments, String words) {
        Run run = Run.at(home, arguments.split(" "));

        assertThat(run.err()).contains(words).doesNotContain("Exception");
        assertThat(run.out()).isEmpty();
        assertThat(run.status()).isEqualTo(2);
    }

    @Test
    void aBrokenDefaultConfigurationIsNotReplacedByTheDemo() throws IOException {
        Run.config(
                Files.createDirectories(home.resolve(".config/pcm-console")),
                "{name: a, type: slurm, ulr: 'http://127.0.0.1'}");

        Run run = Run.at(home, "status");

        assertThat(run.err())
                .contains("config.yaml:3: ulr:", "Did you mean “url”?")
                .doesNotContain("DEMO");
        assertThat(run.status()).isEqualTo(2);
    }

    @Test
    void theDemoDoesNotOverwriteARealConfiguration() throws IOException {
        Path file = Files.writeString(home.resolve("mine.yaml"), "connections: []");

        assertThat(Run.at(home, "demo", "--write-config", "~/mine.yaml").status())
                .isEqualTo(2);
        assertThat(file).hasContent("connections: []");
    }

    @Test
    void aKindWithNoSourceSaysWhichWouldFillIt() throws IOException {
        Run run = Run.at(home, Run.config(home), "get", "gpus", "-o", "json");

        assertThat(run.json().get("items")).isEmpty();
        assertThat(run.err()).contains("prometheus");
        assertThat(run.status()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"No space left on device, 1", "Broken pipe, 0"})
    void lostOutputIsAFailureUnlessTheReaderHasHadEnough(String cause, int status) {
        OutputStream out = new OutputStream() {
            @Override
            public void write(int next) throws IOException {
                throw new IOException(cause);
            }
        };

        assertThat(Cli.run(Run.host(home, Map.of(), Run::noDisplay, out, OutputStream.nullOutputStream()), "--help"))
                .isEqualTo(status);
    }
}
