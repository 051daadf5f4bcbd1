package dev.pcmconsole.services.faults;

import dev.pcmconsole.services.testing.PlayedPrograms;
import dev.pcmconsole.services.testing.RealSshd;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A real sshd behind a fault proxy, with played programs, and with a Prometheus that is reached through a tunnel. */
final class ProxiedLoginNode implements AutoCloseable {
    static final List<String> CONNECTIONS = List.of("ssh-slurm", "ssh-gpus", "tunnel");

    final FaultProxy proxy;
    /** What the tunnel leads to. */
    final HttpGate behind;

    private final RealSshd sshd;
    private final PlayedPrograms programs;
    private final Path config;

    ProxiedLoginNode(Path folder, String prometheus) throws IOException {
        sshd = new RealSshd(folder, "login").start();
        programs = new PlayedPrograms(folder);
        behind = new HttpGate(prometheus, "");
        behind.token = null;
        proxy = new FaultProxy(
                new Gate() {
                    @Override
                    int port() {
                        return sshd.port();
                    }

                    @Override
                    void close() {
                        sshd.close();
                    }
                },
                null);
        config = Files.writeString(
                folder.resolve("ssh_config"), "Port " + proxy.port + "\n" + Files.readString(sshd.config()));
        trustHostKey();
    }

    /** Lines for a configuration. */
    String yaml() {
        return """
                  - {name: ssh-slurm, type: slurm, ssh: {host: login, config: '%s', setup: 'PATH=%s:$PATH'}, refresh: 1s, timeout: 2s}
                  - {name: ssh-gpus, type: nvidia-smi, command: ['%2$s/nvidia-smi'], ssh: {host: login, config: '%1$s'}, refresh: 1s, timeout: 2s}
                  - {name: tunnel, type: prometheus, url: 'http://127.0.0.1:%3$d', ssh: {host: login, config: '%1$s'}, refresh: 1s, timeout: 2s}
                """.formatted(config, programs.folder, behind.port());
    }

    /** Only a server of HTTP can ask for fewer requests. */
    static List<String> struckBy(Fault fault) {
        return fault == Fault.TOO_MANY_REQUESTS ? List.of("tunnel") : CONNECTIONS;
    }

    /** The log-in's key stands for a token, and the host's key for a certificate. */
    void begin(Fault fault) throws IOException {
        switch (fault) {
            case NEW_TOKEN -> {
                Files.move(fileOfSshd("id.pub"), fileOfSshd("revoked"));
                proxy.endConnections();
            }
            case CHANGED_CERTIFICATE -> sshd.changeHostKey();
            case TOO_MANY_REQUESTS -> behind.fault = fault;
            case ENDLESS_BODY -> setEndless(true);
            default -> proxy.set(fault);
        }
    }

    void end(Fault fault) throws IOException {
        proxy.set(Fault.NONE);
        setEndless(false);
        trustHostKey();
        if (fault == Fault.NEW_TOKEN) {
            Files.move(fileOfSshd("revoked"), fileOfSshd("id.pub"));
        }
    }

    @Override
    public void close() {
        proxy.close();
        behind.close();
    }

    private void setEndless(boolean endless) throws IOException {
        behind.fault = endless ? Fault.ENDLESS_BODY : Fault.NONE;
        for (String list : List.of("jobs", "gpus")) {
            programs.setLength(list, endless ? Integer.MAX_VALUE : PlayedPrograms.USUAL_LENGTH);
        }
    }

    private void trustHostKey() throws IOException {
        Files.writeString(
                sshd.knownHosts(), "[127.0.0.1]:" + proxy.port + " " + Files.readString(fileOfSshd("host.pub")));
    }

    private Path fileOfSshd(String name) {
        return sshd.config().resolveSibling(name);
    }
}
