package dev.pcmconsole.services.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.pcmconsole.services.ssh.SshTarget;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The installed sshd on loopback, with keys and a configuration of its own. It lets the caller in, to a home folder whose
 * profile prints on both streams. It needs the packages openssh-server and libpam-wrapper, and root.
 */
public final class RealSshd implements AutoCloseable {
    public static final String CODE = "471100";
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final String NOISE = """
            echo '{"jobs": []} Welcome'; printf 'Quota: 97%% used'; echo 'module: no such file' >&2
            export SQUEUE_USERS=nobody SQUEUE_FORMAT2=Name SLURM_TIME_FORMAT=relative FROM_PROFILE=yes
            """;

    private final Path folder;
    private final String alias;
    private final int port;
    private final List<String> settings = new ArrayList<>();
    private final Map<String, String> environment = new HashMap<>();
    private String viaJump = "";
    private Process process;

    /** Its files go into a new folder within {@code parent}. Set it up, and then {@link #start} it. */
    public RealSshd(Path parent, String alias) throws IOException {
        this.alias = alias;
        folder = Files.createTempDirectory(parent, alias);
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
        try (Socket free = RawServer.refusing()) {
            port = free.getLocalPort();
        }
        Files.createDirectories(home());
        Files.writeString(home().resolve(".bashrc"), NOISE);
        Files.writeString(home().resolve(".bash_profile"), NOISE);
        Files.writeString(folder.resolve("banner"), "Permission is needed to use this system.\n");
        Files.writeString(folder.resolve("log"), "");
        newKey("id", "");
        newKey("host", "");
        Files.writeString(knownHosts(), "[127.0.0.1]:" + port + " " + Files.readString(folder.resolve("host.pub")));
    }

    /** Adds a line to the server's configuration. */
    public RealSshd with(String setting) {
        settings.add(setting);
        return this;
    }

    public RealSshd behind(RealSshd jump) throws IOException {
        viaJump = "  ProxyJump " + jump.alias + "\n" + Files.readString(jump.config());
        return this;
    }

    /** Makes it a login node of the cluster, on which the shell runs as that user. */
    public RealSshd loginNodeOf(RealSlurm slurm, String user) {
        return with(
                "ForceCommand exec %s chroot --userspec=%s --skip-chdir / bash --norc -c \"cd; $SSH_ORIGINAL_COMMAND\""
                        .formatted(slurm.runIn(), user));
    }

    public RealSshd withPassphrase(String passphrase) throws IOException {
        newKey("id", passphrase);
        return this;
    }

    /** After the key, it asks for {@link #CODE} through PAM. */
    public RealSshd withSecondFactor() throws IOException {
        Path pam = Files.createDirectory(folder.resolve("pam"));
        Files.writeString(pam.resolve("other"), "auth required pam_deny.so\n");
        Path check = Files.writeString(pam.resolveSibling("check-code"), "tr -d '\\0' | grep -qx " + CODE + "\n");
        Files.writeString(pam.resolve("sshd"), """
                auth requisite pam_exec.so expose_authtok quiet quiet_log /bin/sh %s
                auth required pam_permit.so
                account required pam_permit.so
                session required pam_permit.so
                """.formatted(check));
        environment.putAll(Map.of(
                "LD_PRELOAD", "libpam_wrapper.so", "PAM_WRAPPER", "1", "PAM_WRAPPER_SERVICE_DIR", pam.toString()));
        return with("UsePAM yes")
                .with("PermitRootLogin yes")
                .with("KbdInteractiveAuthentication yes")
                .with("AuthenticationMethods publickey,keyboard-interactive");
    }

    public RealSshd start() throws IOException {
        Files.createDirectories(Path.of("/run/sshd"));
        Files.writeString(config(), """
                Host %s %<s-*
                  HostName 127.0.0.1
                  Port %d
                  IdentityFile %s/id
                  IdentitiesOnly yes
                  IdentityAgent none
                  UserKnownHostsFile %<s/known_hosts
                  GlobalKnownHostsFile /dev/null
                  UpdateHostKeys no
                """.formatted(alias, port, folder) + viaJump);
        // The first line for a keyword wins.
        Path own = Files.writeString(
                folder.resolve("sshd_config"), String.join("\n", settings) + """

                ListenAddress 127.0.0.1:%d
                HostKey %s/host
                AuthorizedKeysFile %<s/id.pub
                Banner %<s/banner
                SetEnv HOME=%<s/home
                PidFile none
                StrictModes no
                PermitUserRC no
                PasswordAuthentication no
                KbdInteractiveAuthentication no
                PermitOpen 127.0.0.1:* localhost:*
                LogLevel VERBOSE
                """.formatted(port, folder));
        long before = logged("Server listening");
        ProcessBuilder sshd =
                new ProcessBuilder("/usr/sbin/sshd", "-D", "-f", own.toString(), "-E", folder + "/log").inheritIO();
        sshd.environment().putAll(environment);
        process = sshd.start();
        await("sshd")
                .atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(20))
                .until(() -> logged("Server listening") > before);
        return this;
    }

    /** The file for {@code ssh -F}. In it, the alias followed by a hyphen and any text is the same server. */
    public Path config() {
        return folder.resolve("ssh_config");
    }

    public int port() {
        return port;
    }

    public SshTarget target() {
        return new SshTarget(alias, config(), null);
    }

    public Path home() {
        return folder.resolve("home");
    }

    public Path knownHosts() {
        return folder.resolve("known_hosts");
    }

    public String fingerprint() throws IOException {
        return run("ssh-keygen", "-l", "-f", folder + "/host.pub").split(" ", 3)[1];
    }

    public long logIns() throws IOException {
        return logged("Accepted ") - logged("Accepted key ");
    }

    /** How many times a client has connected, whether or not it got in. */
    public long attempts() throws IOException {
        return logged("Connection from ");
    }

    public long logged(String start) throws IOException {
        return Files.readAllLines(folder.resolve("log")).stream()
                .filter(line -> line.startsWith(start))
                .count();
    }

    public void changeHostKey() throws IOException {
        close();
        newKey("host", "");
        start();
    }

    /** Freezes or thaws the open sessions, as a lost network would. */
    public void signalSessions(String signal) throws IOException {
        for (ProcessHandle session : process.children().toList()) {
            run("sh", "-c", "kill -" + signal + " " + session.pid());
        }
    }

    /** Kills the server and all its sessions. It can be started again. */
    @Override
    public void close() {
        List<ProcessHandle> sessions = process.descendants().toList();
        process.destroyForcibly().onExit().join();
        sessions.forEach(ProcessHandle::destroyForcibly);
    }

    private void newKey(String name, String passphrase) throws IOException {
        Files.deleteIfExists(folder.resolve(name));
        run("ssh-keygen", "-q", "-t", "ed25519", "-a", "1", "-N", passphrase, "-f", folder + "/" + name);
    }

    private static String run(String... words) throws IOException {
        Process program = new ProcessBuilder(words).redirectErrorStream(true).start();
        String output = new String(program.getInputStream().readAllBytes(), UTF_8);
        assertThat(program.onExit().join().exitValue()).as(output).isZero();
        return output;
    }
}
