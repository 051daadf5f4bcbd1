package dev.pcmconsole.services.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.model.task.TaskSpecBuilder;
import dev.pcmconsole.services.config.Config;
import dev.pcmconsole.services.config.ConfigException;
import dev.pcmconsole.services.config.ConfigParser;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.Suggestions;
import dev.pcmconsole.services.ssh.SshTarget;
import dev.pcmconsole.services.system.UserFolders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How a Slurm connection without slurmrestd is configured, found and opened in a terminal. */
class SlurmWaysTest {
    @TempDir
    Path home;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ssh: ops@login                                  | ssh ops@login
            ssh: {host: login, setup: module load slurm}    | ssh login
            local: true                                     | localhost
            url: 'http://head:6820', ssh: login             | http://head:6820
            local: false                                    | slurmcommand.noWay
            local: true, ssh: login                         | slurmcommand.localAndRemote
            ssh: login, user: ops                           | slurmcommand.onlyWithUrl
            ssh: '-oProxyCommand=x'                         | ssh.badHost
            ssh: ssh login                                  | ssh.badHost
            ssh: {setup: x}                                 | config.needsValue
            """)
    void aConnectionHasOneWayInOrAMessage(String keys, String addressOrMistake) throws IOException {
        Path file = Files.writeString(
                home.resolve("config.yaml"), "connections:\n  - {name: a, type: slurm, " + keys + "}\n");
        try {
            Config config =
                    new ConfigParser(List.of(new SlurmType()), UserFolders.of("Linux", home, Map.of())).read(file);
            assertThat(config.connections().get(0).address()).isEqualTo(addressOrMistake);
        } catch (ConfigException mistake) {
            assertThat(mistake.reason().toString()).contains("key=" + addressOrMistake + ",");
        }
    }

    @Test
    void theHostsOfTheSshConfigurationAndALocalSlurmAreOffered() throws IOException {
        Files.createDirectories(home.resolve(".ssh/conf.d"));
        Files.writeString(
                home.resolve(".ssh/config"),
                "\uFEFFInclude conf.d/* config\r\nHost *.x !y\r\n  User all\r\nhost=\"campus\" c2 # old\r\n\tHostName %h.example.org\r\n  User ops\r\n");
        Files.writeString(home.resolve(".ssh/conf.d/work"), "Host west\nMatch exec true\n  User other\n");
        Files.createFile(home.resolve("squeue")).toFile().setExecutable(true);
        Connection known = Connection.to("mine", new SlurmType(), null)
                .ssh(new SshTarget("west", null, null))
                .build();

        Suggestions found =
                new SlurmType().suggest(Map.of("HOME", home.toString(), "PATH", home.toString()), List.of(known));

        assertThat(found.items())
                .extracting(
                        item -> item.draft().text("ssh") + item.draft().text("local"),
                        item -> item.place().arguments().get(0),
                        Suggestions.Item::configuredAs)
                .containsExactly(
                        tuple("true", home.resolve("squeue").toString(), null),
                        tuple("west", "west", "mine"),
                        tuple("campus", "ops@campus.example.org", null),
                        tuple("c2", "ops@c2.example.org", null));
    }

    @Test
    void noLineOfThatConfigurationHidesAHostOrOffersAnOption() throws IOException {
        String[] pieces = {
            "Host ", "Include ", "Match ", "User ", "\"", "'", "#", "-o", "*", "[", "{", "=", " ", "\n", "名", "a", ";"
        };
        Random random = new Random(5);
        Path file = Files.createDirectories(home.resolve(".ssh")).resolve("config");
        for (int i = 0; i < 300; i++) {
            String noise = random.ints(random.nextInt(12), 0, pieces.length)
                    .mapToObj(piece -> pieces[piece])
                    .collect(Collectors.joining());
            Files.writeString(file, noise + "\nHost good\n");

            assertThat(new SshHosts(home).hosts())
                    .as(noise)
                    .map(SshHosts.Host::alias)
                    .contains("good")
                    .allMatch(SshTarget::isHost);
        }
    }

    @Test
    void aTerminalOpensInTheJobsFolderOnlyIfNoShellCouldActOnItsName() {
        assertThat(commandsIn("/scratch/项目-1"))
                .containsExactly("ssh -t -o RemoteCommand=none login cd /scratch/项目-1; exec $SHELL -l", "ssh login");
        assertThat(commandsIn("/tmp/$(id)")).containsExactly("ssh login");
    }

    private static List<String> commandsIn(String folder) {
        Task task = Task.of("k", "1", "job", TaskKind.HPC)
                .spec(TaskSpecBuilder.builder().workDir(folder).build())
                .build();
        return LoginNode.commands(List.of("ssh", "login"), task).stream()
                .map(command -> String.join(" ", command.words()))
                .toList();
    }
}
