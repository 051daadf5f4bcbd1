package dev.pcmconsole.services.slurm;

import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.ConnectionBuilder;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.testing.RealSlurm;
import dev.pcmconsole.services.testing.RealSshd;
import dev.pcmconsole.services.testing.Writing;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import okhttp3.HttpUrl;

/** The ways to a live cluster: slurmrestd, and its commands on a real sshd behind a jump host. */
final class RealSlurmWays implements AutoCloseable {
    enum Way {
        REST,
        SSH
    }

    final RealSlurm slurm;
    private final RealSshd gate;
    private final Map<String, RealSshd> logins = new HashMap<>();
    private final List<SourceOpener.Opened> opened = new ArrayList<>();

    RealSlurmWays(RealSlurm slurm) throws IOException {
        this.slurm = slurm;
        gate = new RealSshd(slurm.work(), "gate").start();
    }

    /** The login node for that user. */
    RealSshd login(String user) throws IOException {
        if (!logins.containsKey(user)) {
            logins.put(
                    user,
                    new RealSshd(slurm.work(), "login")
                            .behind(gate)
                            .loginNodeOf(slurm, user)
                            .start());
        }
        return logins.get(user);
    }

    Source open(Way way, String user) throws IOException {
        return way == Way.SSH
                ? open(connection(null).ssh(login(user).target()), null)
                : open(connection(slurm.url()).texts(Map.of("user", user)), slurm.token(user, Duration.ofHours(1)));
    }

    Source open(ConnectionBuilder connection, String token) {
        opened.add(FakeSlurm.open(connection, token, Clock.systemUTC()));
        return opened.get(opened.size() - 1).source();
    }

    static ConnectionBuilder connection(String url) {
        return Connection.to("site", new SlurmType(), url == null ? null : HttpUrl.get(url));
    }

    static Target job(Source source, String id) throws SourceException {
        return Writing.at(new SlurmsOwnView(source.read()).task(id));
    }

    @Override
    public void close() {
        opened.forEach(SourceOpener.Opened::close);
        logins.values().forEach(RealSshd::close);
        gate.close();
        slurm.cancelEverything();
    }
}
