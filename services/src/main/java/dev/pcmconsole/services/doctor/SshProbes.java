package dev.pcmconsole.services.doctor;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.source.Probe;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.ssh.Command;
import dev.pcmconsole.services.ssh.Prompts;
import dev.pcmconsole.services.ssh.ShellException;
import dev.pcmconsole.services.ssh.Shells;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The checks of a connection's {@code ssh}: the program, the log-in and the shell. */
record SshProbes(Shells shells, @Nullable Prompts prompts) {
    private static final String WHO_AM_I = "echo \"$(id -un)@$(uname -n), bash $BASH_VERSION\"";

    private interface Step {
        Message run() throws ShellException;
    }

    /** Without {@code prompts}, the log-in asks nothing. */
    static List<Probe> of(SourceOpener.Opened opened, @Nullable Prompts prompts) {
        Connection connection = opened.connection();
        if (connection.ssh() == null || connection.ssh().host() == null) {
            return List.of();
        }
        SshProbes checks = new SshProbes(opened.context().shells(), prompts);
        String host = connection.ssh().host();
        return List.of(
                probe(
                        Message.of("doctor.ssh"),
                        Message.of("doctor.ssh.advice"),
                        () -> Message.verbatim(checks.shells.sshVersion())),
                probe(Message.of("doctor.logIn"), Message.of("doctor.logIn.advice", host), checks::logIn),
                probe(Message.of("doctor.shell"), Message.of("doctor.shell.advice", host), checks::shell));
    }

    private Message logIn() throws ShellException {
        if (prompts == null) {
            shells.remote().connect();
        } else {
            shells.logIn(prompts);
        }
        return Message.of("doctor.logIn.good", shells.remote().host());
    }

    private Message shell() throws ShellException {
        return Message.verbatim(Masking.excerpt(shells.remote()
                .run(Command.script("bash", WHO_AM_I, List.of()))
                .output()
                .utf8()));
    }

    private static Probe probe(Message title, Message advice, Step step) {
        return new Probe(title, advice, () -> {
            try {
                return step.run();
            } catch (ShellException e) {
                throw SourceException.of(e);
            }
        });
    }
}
