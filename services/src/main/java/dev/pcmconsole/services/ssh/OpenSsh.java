package dev.pcmconsole.services.ssh;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Builds the command lines of the system's ssh, and of the local shell. */
record OpenSsh(Map<String, String> environment) {
    static final boolean WINDOWS = File.separatorChar == '\\';

    /** A path that can be no program. */
    private static final String NO_PROGRAM = "/dev/null/no-prompt";

    /** It keeps the console's own environment, since a log-in profile may set the PATH anew. */
    ProcessBuilder localShell() {
        return withEnvironment(List.of("bash", "--norc", "-s"));
    }

    ProcessBuilder logIn(SshTarget target, Duration timeout) {
        List<String> words = new ArrayList<>(List.of(program(), "-T", "-C", "-a", "-x", "-e", "none"));
        if (target.config() != null) {
            words.addAll(List.of("-F", target.config().toString()));
        }
        List<String> options = new ArrayList<>(List.of(
                "RemoteCommand=none",
                "PermitLocalCommand=no",
                "ClearAllForwardings=yes",
                "ConnectTimeout=" + Math.max(1, timeout.toSeconds()),
                "ServerAliveInterval=15",
                "ServerAliveCountMax=3",
                "NumberOfPasswordPrompts=1",
                "LogLevel=INFO",
                "BatchMode=yes",
                // A master that the user has opened is used. One that the console opened could outlive it.
                "ControlMaster=no"));
        if (WINDOWS) {
            options.add("ControlPath=none");
        }
        options.forEach(option -> words.addAll(List.of("-o", option)));
        words.addAll(List.of("--", requireNonNull(target.host()), "bash -l -s"));
        ProcessBuilder ssh = withEnvironment(words);
        // Options do not reach the ssh of a jump host, but the environment does.
        ssh.environment().putAll(Map.of("SSH_ASKPASS", NO_PROGRAM, "SSH_ASKPASS_REQUIRE", "force"));
        return ssh;
    }

    private ProcessBuilder withEnvironment(List<String> words) {
        ProcessBuilder program = new ProcessBuilder(words);
        program.environment().putAll(environment);
        return program;
    }

    private String program() {
        // Windows spells the variable Path.
        String folders = environment.getOrDefault("PATH", environment.getOrDefault("Path", ""));
        return Arrays.stream(folders.split(File.pathSeparator))
                .map(folder -> new File(folder, "ssh" + (WINDOWS ? ".exe" : "")))
                .filter(file -> file.isAbsolute() && file.isFile() && file.canExecute())
                .map(File::getPath)
                .findFirst()
                .orElse("ssh");
    }
}
