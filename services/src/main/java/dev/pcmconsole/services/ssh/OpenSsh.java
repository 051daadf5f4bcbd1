package dev.pcmconsole.services.ssh;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.system.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Builds the command lines of the system's ssh, and of the local shell. */
record OpenSsh(Map<String, String> environment) {
    static final boolean WINDOWS = File.separatorChar == '\\';

    private static final int MOST_VERSION_BYTES = 1000;

    /** A path that can be no program. */
    private static final String NO_PROGRAM = "/dev/null/no-prompt";

    /** It keeps the console's own environment, since a log-in profile may set the PATH anew. */
    ProcessBuilder localShell() {
        return withEnvironment(List.of("bash", "--norc", "-s"));
    }

    /** Without {@code askPass} it asks nothing. */
    ProcessBuilder logIn(
            SshTarget target, Duration timeout, @Nullable Forwarding forwarding, @Nullable AskPass askPass) {
        List<String> words = new ArrayList<>(List.of(program(), "-T", "-C", "-a", "-x", "-e", "none"));
        if (target.config() != null) {
            words.addAll(List.of("-F", target.config().toString()));
        }
        List<String> options = new ArrayList<>(List.of(
                "RemoteCommand=none",
                "PermitLocalCommand=no",
                // ssh cannot drop the forwardings of the user's file and keep ours.
                "ClearAllForwardings=" + (forwarding == null ? "yes" : "no"),
                // A port can be taken by another program, which would then get the requests. A private socket cannot.
                "ExitOnForwardFailure=" + (WINDOWS ? "yes" : "no"),
                "ConnectTimeout=" + Math.max(1, timeout.toSeconds()),
                "ServerAliveInterval=15",
                "ServerAliveCountMax=3",
                "NumberOfPasswordPrompts=1",
                "LogLevel=INFO",
                "BatchMode=" + (askPass == null ? "yes" : "no"),
                // A master that the user has opened is used. One that the console opened could outlive it.
                "ControlMaster=no"));
        if (WINDOWS) {
            options.add("ControlPath=none");
        }
        if (forwarding != null) {
            words.addAll(List.of("-D", forwarding.argument()));
        }
        options.forEach(option -> words.addAll(List.of("-o", option)));
        words.addAll(List.of("--", requireNonNull(target.host()), "bash -l -s"));
        ProcessBuilder ssh = withEnvironment(words);
        // Options do not reach the ssh of a jump host, but the environment does.
        ssh.environment().putAll(Map.of("SSH_ASKPASS", NO_PROGRAM, "SSH_ASKPASS_REQUIRE", "force"));
        if (askPass != null) {
            ssh.environment().putAll(askPass.variables());
        }
        return ssh;
    }

    /** What ssh says its version is, such as {@code OpenSSH_9.2p1}. Blocks. */
    String version(Duration timeout) throws ShellException {
        try {
            ProcessBuilder ssh = withEnvironment(List.of(program(), "-V")).redirectErrorStream(true);
            return Programs.run(ssh, timeout, MOST_VERSION_BYTES, line -> {})
                    .output()
                    .utf8()
                    .strip();
        } catch (IOException | TimeoutException e) {
            throw ShellException.notSent(SourceState.ERROR, Message.of("ssh.noProgram", "ssh"));
        }
    }

    private ProcessBuilder withEnvironment(List<String> words) {
        ProcessBuilder program = new ProcessBuilder(words);
        program.environment().putAll(environment);
        return program;
    }

    private String program() {
        return Programs.find("ssh", environment).map(Path::toString).orElse("ssh");
    }
}
