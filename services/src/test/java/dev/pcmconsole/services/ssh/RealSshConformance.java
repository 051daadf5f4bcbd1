package dev.pcmconsole.services.ssh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.testing.RealSshd;
import dev.pcmconsole.services.testing.TestClock;
import dev.pcmconsole.services.testing.TestSources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import okio.ByteString;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Logs in to a real sshd behind a real jump host, with the system's ssh. */
class RealSshConformance {
    private static final Command HELLO = Command.of("echo", "hello");

    private final TestClock clock = new TestClock(TestSources.START);
    private final List<Prompts.Prompt> asked = new CopyOnWriteArrayList<>();

    @TempDir
    Path folder;

    @AutoClose
    private RealSshd gate;

    @AutoClose
    private RealSshd login;

    @AutoClose
    private Shells shells;

    @BeforeEach
    void prepare() throws IOException {
        gate = new RealSshd(folder, "gate").start();
        login = new RealSshd(folder, "login").behind(gate);
        shells = new Shells(login.target(), false, Map.of(), clock, Duration.ofSeconds(5));
    }

    @Test
    void oneLogInCarriesEveryRequestAndNoNoiseReachesIt() throws IOException {
        login.start();
        Random random = new Random(14);
        String[] pieces = {"'", "\"", "\\", "$(id)", "`id`", "\n", "\r", "|", ";", "!", " ", "*", "~", "%s", "训练", "-e"
        };

        for (int i = 0; i < 40; i++) {
            String value = random.ints(random.nextInt(9), 0, pieces.length)
                    .mapToObj(piece -> pieces[piece])
                    .collect(Collectors.joining());
            assertThat(shells.remote().run(Command.of("printf", "%s", value)))
                    .isEqualTo(new Result(0, ByteString.encodeUtf8(value), ""));
        }

        assertThat(shells.remote()
                        .run(Command.of("printenv", "FROM_PROFILE"))
                        .output()
                        .utf8())
                .isEqualTo("yes\n");
        assertThat(List.of(gate.logIns(), login.logIns())).containsOnly(1L);
    }

    @Test
    void anUnknownKeyIsShownAfterAClickAndNeverTrustedUnseen() throws IOException {
        Files.delete(gate.knownHosts());
        Files.delete(login.start().knownHosts());

        assertThat(failure().state()).isEqualTo(SourceState.UNAUTHORIZED);
        assertThat(shells.needUser()).isTrue();
        assertThat(gate.knownHosts()).doesNotExist();
        shells.logIn(answering("yes", "yes"));

        assertThat(asked).hasSize(2).allMatch(Prompts.Prompt::confirmation);
        assertThat(asked.get(0).text()).contains(gate.fingerprint());
        assertThat(asked.get(1).text()).contains(login.fingerprint());
        assertThat(shells.needUser()).isFalse();
        assertAnswers();
    }

    @Test
    void aPassphraseAndASecondFactorAreAskedOnceAndOnlyAfterAClick() throws IOException {
        login.withPassphrase("open sesame 芝麻").withSecondFactor().start();
        assertThat(failure().reason().key()).isEqualTo("ssh.denied");

        shells.logIn(answering("open sesame 芝麻", RealSshd.CODE));

        assertThat(asked).hasSize(2).noneMatch(Prompts.Prompt::confirmation);
        assertThat(asked.get(0).text()).contains("passphrase");
        assertAnswers();
        assertAnswers();
        assertThat(login.logIns()).isEqualTo(1);
    }

    @Test
    void aDismissedQuestionSendsNoAnswerAndAWrongOneIsNotRepeated() throws IOException {
        login.withSecondFactor().start();

        assertThatThrownBy(() -> shells.logIn(answering())).hasMessage("ssh.dismissed");
        assertThat(login.logged("Failed keyboard-interactive")).isZero();
        assertThatThrownBy(() -> shells.logIn(answering("000000"))).hasMessage("ssh.denied");

        assertThat(asked).hasSize(2);
        assertThat(login.logged("Failed keyboard-interactive")).isEqualTo(1);
    }

    @Test
    void aRefusingServerIsLeftAloneUntilTheUserAsks() throws IOException {
        login.with("AuthorizedKeysFile none").start();

        for (int minute = 0; minute < 50; minute++) {
            assertThat(failure().reason().key()).isEqualTo("ssh.denied");
            clock.advance(Duration.ofMinutes(1));
        }
        assertThat(login.attempts()).isEqualTo(1);

        for (int press = 0; press < 5; press++) {
            shells.retry();
            failure();
        }
        assertThat(login.attempts()).isEqualTo(2);
    }

    @Test
    void aJumpHostThatRefusesIsNotAskedOnceForEachHostBehindIt() throws IOException {
        login.start();
        gate.close();
        gate.with("AuthorizedKeysFile none").start();

        for (int host = 0; host < 50; host++) {
            Shell shell = shells.on("login-" + host);
            assertThatThrownBy(() -> shell.run(HELLO)).hasMessage("ssh.denied");
        }

        assertThat(gate.attempts()).isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aChangedKeyStopsTheConnectionAndNoClickOverridesIt(boolean ofJumpHost) throws IOException {
        login.start();
        RealSshd changed = ofJumpHost ? gate : login;
        changed.changeHostKey();
        // This setting would have ssh go on.
        Files.writeString(login.config(), "StrictHostKeyChecking no\n" + Files.readString(login.config()));
        Path proof = folder.resolve("ran");

        ShellException failure = catchThrowableOfType(
                ShellException.class, () -> shells.remote().write(Command.of("touch", proof.toString())));

        assertThat(failure.reason().key()).isEqualTo("ssh.changedKey");
        assertThat(failure.reason().arguments()).contains(changed.fingerprint());
        assertThat(shells.needUser()).isFalse();
        assertThatThrownBy(() -> shells.logIn(answering("yes"))).hasMessage("ssh.changedKey");
        assertThat(asked).isEmpty();
        assertThat(proof).doesNotExist();
    }

    @Test
    void aKilledServerLeavesAWriteUnknownAndTheLinkHealsByItself() throws IOException {
        login.start();
        Path began = folder.resolve("began");
        CompletableFuture<ShellException> write = CompletableFuture.supplyAsync(() -> catchThrowableOfType(
                ShellException.class,
                () -> shells.remote()
                        .write(Command.script("slow", "touch \"$1\"; sleep 30", List.of(began.toString())))));
        await().until(() -> Files.exists(began));

        login.close();

        assertThat(write.join().sent()).isTrue();
        ShellException down =
                catchThrowableOfType(ShellException.class, () -> shells.remote().write(HELLO));
        assertThat(down.sent()).isFalse();
        assertThat(down.state()).isEqualTo(SourceState.UNREACHABLE);
        login.start();
        clock.advance(Duration.ofSeconds(2));
        assertAnswers();
    }

    @Test
    void aLinkThatDiedInSleepIsReplacedBeforeItIsUsed() throws IOException {
        login.start();
        assertAnswers();
        login.signalSessions("STOP");

        shells.doubt();

        assertAnswers();
        assertThat(login.logIns()).isEqualTo(2);
    }

    @Test
    void noSshOutlivesAKilledConsole() throws IOException {
        login.start();
        Path began = folder.resolve("began");
        Process console = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        BusyConsole.class.getName(),
                        login.config().toString(),
                        began.toString())
                .start();
        await().atMost(Duration.ofSeconds(30)).until(() -> Files.exists(began));
        List<ProcessHandle> started = console.descendants().toList();
        assertThat(started).filteredOn(RealSshConformance::runsSsh).hasSize(2);

        console.destroyForcibly();

        await().atMost(Duration.ofSeconds(20)).until(() -> started.stream().noneMatch(RealSshConformance::runsSsh));
    }

    /** Its remote command reads nothing, so its ssh would not end by itself. */
    static final class BusyConsole {
        private BusyConsole() {}

        public static void main(String[] arguments) throws ShellException {
            new Shells(
                            new SshTarget("login", Path.of(arguments[0]), null),
                            false,
                            Map.of(),
                            Clock.systemUTC(),
                            Duration.ofSeconds(9))
                    .remote()
                    .run(Command.script("slow", "touch \"$1\"; sleep 55", List.of(arguments[1])));
        }
    }

    /** A process that has ended has no command, even where nothing reaps it. */
    private static boolean runsSsh(ProcessHandle process) {
        return process.info().command().orElse("").endsWith("/ssh");
    }

    private Prompts answering(String... answers) {
        Iterator<String> next = List.of(answers).iterator();
        return prompt -> {
            asked.add(prompt);
            return next.hasNext() ? Optional.of(next.next()) : Optional.empty();
        };
    }

    private ShellException failure() {
        ShellException failure =
                catchThrowableOfType(ShellException.class, () -> shells.remote().run(HELLO));
        assertThat(failure).isNotNull();
        return failure;
    }

    private void assertAnswers() throws ShellException {
        assertThat(shells.remote().run(HELLO).output().utf8()).isEqualTo("hello\n");
    }
}
