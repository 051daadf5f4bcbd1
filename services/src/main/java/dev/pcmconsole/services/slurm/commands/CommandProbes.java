package dev.pcmconsole.services.slurm.commands;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.source.Probe;
import dev.pcmconsole.services.source.SourceException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The steps by which {@code doctor} tests Slurm's programs, their release and the controller. */
record CommandProbes(SlurmCommands commands) {
    private static final List<String> FOR_READING = List.of("squeue", "scontrol");
    private static final List<String> OTHERS = List.of("sbatch", "scancel", "sacct", "sacctmgr", "sshare", "sprio");
    private static final String NAME_THE_MISSING =
            "for name; do command -v \"$name\" >/dev/null || echo \"$name\"; done";
    private static final Pattern RELEASE = Pattern.compile("(?m)^slurm\\S* (\\d\\d\\.\\d\\d\\.\\S{1,40})");
    private static final String OLDEST = "21.08";

    List<Probe> all() {
        return List.of(
                new Probe(
                        Message.of("slurmcommand.probe.programs"),
                        Message.of("slurmcommand.probe.programs.advice"),
                        this::programs),
                new Probe(
                        Message.of("slurmcommand.probe.version"),
                        Message.of("slurmcommand.probe.version.advice"),
                        () -> Message.verbatim("Slurm " + release())),
                new Probe(
                        Message.of("slurm.probe.controller"),
                        Message.of("slurmcommand.probe.controller.advice"),
                        this::ping));
    }

    /** Such as {@code 23.11.4}. Before 21.08, a node's state hides its flags, so an older release is refused. */
    String release() throws SourceException {
        String output = commands.read(List.of("scontrol", "--version"));
        Matcher found = RELEASE.matcher(output);
        if (!found.find()) {
            throw SourceException.error(Message.of("slurmcommand.otherFormat", Masking.excerpt(output)));
        }
        if (found.group(1).compareTo(OLDEST) < 0) {
            throw SourceException.error(Message.of("slurmcommand.tooOld", found.group(1), OLDEST));
        }
        return found.group(1);
    }

    private Message programs() throws SourceException {
        String needed = missing(FOR_READING);
        if (!needed.isEmpty()) {
            throw SourceException.error(Message.of("slurmcommand.missing", needed, commands.host()));
        }
        String others = missing(OTHERS);
        return others.isEmpty()
                ? Message.of("slurmcommand.probe.programs.all")
                : Message.of("slurmcommand.probe.programs.some", others);
    }

    private String missing(List<String> programs) throws SourceException {
        return String.join(
                ", ",
                commands.attempt("bash", NAME_THE_MISSING, programs)
                        .output()
                        .lines()
                        .toList());
    }

    private Message ping() throws SourceException {
        Reply reply = commands.attempt(List.of("scontrol", "ping"));
        List<String> controllers = reply.output()
                .lines()
                .filter(line -> line.startsWith("Slurmctld"))
                .toList();
        String words = Masking.excerpt(String.join("; ", controllers));
        if (controllers.stream().noneMatch(line -> line.endsWith(" is UP"))) {
            throw controllers.isEmpty()
                    ? reply.failure()
                    : SourceException.unreachable(Message.of("slurmcommand.controllerSilent", commands.host(), words));
        }
        return Message.verbatim(words);
    }
}
