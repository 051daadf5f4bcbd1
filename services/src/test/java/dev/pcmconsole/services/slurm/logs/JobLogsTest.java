package dev.pcmconsole.services.slurm.logs;

import static dev.pcmconsole.services.testing.Failures.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.config.LogAccess;
import dev.pcmconsole.services.slurm.FakeSlurm;
import dev.pcmconsole.services.source.Logs;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.system.Programs;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledOnOs(OS.WINDOWS)
class JobLogsTest {
    private static final String AWKWARD = "a b';touch ran;'$(touch ran)`touch ran`*.out";

    @RegisterExtension
    final FakeSlurm slurm = new FakeSlurm();

    @TempDir
    Path folder;

    private Path mount;

    @BeforeEach
    void mountAFolder() throws IOException {
        mount = Files.createDirectory(folder.resolve("mount"));
    }

    @Test
    void withoutAccessItShowsThePath() throws Exception {
        Task job = slurm.task("job_state: 'RUNNING', batch_flag: true, current_working_directory: '/home/a'");
        Logs logs = (Logs) slurm.source();

        Message reason = assertFails(
                SourceState.ERROR,
                "slurmlog.noAccess",
                () -> logs.logChoices(job, job.origins().get(0)));

        assertThat(reason.arguments()).contains("/home/a/slurm-7.out");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void followsAFileThatGrowsIsReplacedAndOutruns(boolean mounted) throws Exception {
        Path file = Files.writeString(mount.resolve("j.out"), "one\n");
        OutputFile output = mounted ? mounted("/scratch//j.out") : printed(file.toString(), "cat", "{path}");
        byte[] wide = "作".getBytes(UTF_8);
        try (Logs.Feed feed = new OutputFeed(output)) {
            assertThat(feed.next().text()).isEqualTo("one\n");
            Files.write(file, Arrays.copyOf(wide, 2), StandardOpenOption.APPEND);
            assertThat(feed.next()).isEqualTo(Logs.Chunk.NOTHING);
            Files.write(file, Arrays.copyOfRange(wide, 2, 3), StandardOpenOption.APPEND);
            assertThat(feed.next().text()).isEqualTo("作");
            Files.writeString(file, "another, longer run\n");
            assertThat(feed.next()).isEqualTo(new Logs.Chunk("another, longer run\n", false, true, false));
            Files.writeString(file, "cut\n");
            assertThat(feed.next()).isEqualTo(new Logs.Chunk("cut\n", false, true, false));
            Files.writeString(file, "123456789\n".repeat(500_000), StandardOpenOption.APPEND);
            Logs.Chunk end = feed.next();
            assertThat(end.skipped()).isTrue();
            assertThat(end.text().length()).isEqualTo(OutputFile.WINDOW_BYTES / 10 * 10);
            assertThat(feed.next()).isEqualTo(Logs.Chunk.NOTHING);
        }
        StringWriter copy = new StringWriter();
        output.copyTo(copy);
        assertThat(copy.getBuffer().length()).isEqualTo(5_000_004);
    }

    @Test
    void staysInsideTheMount() throws Exception {
        Path outside = Files.writeString(folder.resolve("private"), "not for the log viewer");
        Files.createSymbolicLink(mount.resolve("link"), outside);
        Files.createSymbolicLink(mount.resolve("up"), folder);
        Files.createSymbolicLink(mount.resolve("latest"), Files.writeString(mount.resolve("j.out"), "fine"));
        Programs.run(List.of("mkfifo", "pipe"), mount, Duration.ofSeconds(30), 1);

        for (String path : List.of(
                "/scratch/../private",
                "/scratch/link",
                "/scratch/up/private",
                "/scratch2/j.out",
                "j.out",
                outside.toString())) {
            assertFails(
                    SourceState.ERROR, "slurmlog.outside", () -> mounted(path).from(0));
        }
        assertFails(
                SourceState.ERROR,
                "slurmlog.notFile",
                () -> mounted("/scratch/pipe").from(0));
        assertFails(
                SourceState.ERROR,
                "slurmlog.missing",
                () -> mounted("/scratch/none").from(0));
        assertThat(mounted("/scratch/latest").from(0).bytes().utf8()).isEqualTo("fine");
    }

    @Test
    void anAwkwardPathReachesNoShellUnquoted() throws Exception {
        String path = Files.writeString(mount.resolve(AWKWARD), "fine").toString();
        // Like the real one, it joins its last arguments and gives them to a shell.
        Path ssh = Files.writeString(folder.resolve("ssh"), "#!/bin/sh\nshift 3\nexec sh -c \"$*\"\n");
        assertThat(ssh.toFile().setExecutable(true)).isTrue();

        assertThat(printed(path, "cat", "--", "{path}").from(0).bytes().utf8()).isEqualTo("fine");
        assertThat(printed(path, ssh.toString(), "-p", "22", "head", "cat", "{path}")
                        .from(0)
                        .bytes()
                        .utf8())
                .isEqualTo("fine");
        for (String command : List.of(
                "sh|-c|cat {path}",
                "ssh|head|cat '{path}'",
                "ssh|jump|ssh|head|cat|{path}",
                "ssh|head|cat|\"{path}\"",
                "fetch-log|{path}")) {
            assertFails(SourceState.ERROR, "slurmlog.unsafePath", () -> printed(path, command.split("\\|")));
        }
        assertFails(SourceState.ERROR, "slurmlog.unsafePath", () -> printed("--help", "cat", "{path}"));
        assertThat(folder.resolve("ran")).doesNotExist();
    }

    @Test
    void aFailingCommandIsNoEmptyLog() {
        assertFails(
                SourceState.ERROR,
                "slurmlog.status",
                () -> printed(mount + "/none", "cat", "{path}").from(0));
        assertFails(
                SourceState.ERROR,
                "slurmlog.broken",
                () -> printed("/a", folder + "/no-program", "{path}").from(0));
    }

    private OutputFile mounted(String path) {
        return new MountedFile(new LogAccess.Mount("/scratch/", mount), path);
    }

    private OutputFile printed(String path, String... argv) throws SourceException {
        return new PrintedFile(new LogAccess.Command(List.of(argv), folder), path, Duration.ofSeconds(30));
    }
}
