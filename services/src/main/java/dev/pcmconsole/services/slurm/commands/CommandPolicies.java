package dev.pcmconsole.services.slurm.commands;

import dev.pcmconsole.model.task.PriorityParts;
import dev.pcmconsole.services.demo.world.Site;
import dev.pcmconsole.services.slurm.transport.AccountingFailure;
import dev.pcmconsole.services.slurm.transport.Policies;
import dev.pcmconsole.services.slurm.transport.RecordKind;
import dev.pcmconsole.services.slurm.transport.RecordSink;
import dev.pcmconsole.services.source.SourceException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Reads limits, shares, reservations and priorities with sacctmgr, sshare, scontrol and sprio. */
record CommandPolicies(SlurmCommands commands) implements Policies {
    private static final String SETTINGS = "echo \"User = $(id -un)\" && " + SlurmCommands.RUN_WORDS;
    private static final Pattern SETTING = Pattern.compile("(?m)^(\\w+) *= (.*)$");

    @Override
    public Site site() throws SourceException {
        Reply reply = commands.attempt("scontrol", SETTINGS, List.of("scontrol", "show", "config"));
        if (!reply.succeeded()) {
            throw reply.failure();
        }
        Map<String, String> config = new HashMap<>();
        SETTING.matcher(reply.output())
                .results()
                .forEach(line -> config.putIfAbsent(line.group(1), line.group(2).strip()));
        if (!config.getOrDefault("AccountingStorageType", "").endsWith("slurmdbd")) {
            throw new AccountingFailure(AccountingFailure.Kind.ABSENT);
        }
        String user = config.getOrDefault("User", "");
        boolean hidesJobs = config.getOrDefault("PrivateData", "").contains("jobs")
                && !user.equals("root")
                && !config.getOrDefault("SlurmUser", "").startsWith(user + "(")
                && !DatabaseCommands.seesAll(commands.within(DatabaseCommands.LIMIT));
        return new Site(
                config.get("ClusterName"),
                user,
                !config.getOrDefault("AccountingStorageEnforce", "").contains("limits"),
                hidesJobs);
    }

    @Override
    public void readLimits(RecordSink sink, Site site) throws SourceException {
        boolean qos = sink.kind() == RecordKind.QOS;
        List<String> words = new ArrayList<>(List.of(
                "sacctmgr",
                "--noheader",
                "--parsable2",
                "show",
                qos ? "qos" : "assoc",
                "format=" + PolicyText.columns(sink.kind())));
        if (!qos && site.cluster() != null) {
            words.add("cluster=" + site.cluster());
        }
        DatabaseCommands.checked(lines(
                commands.within(DatabaseCommands.LIMIT),
                words,
                line -> sink.take(PolicyText.record(sink.kind(), line))));
    }

    @Override
    public boolean readIfOffered(RecordSink sink) throws SourceException {
        Reply reply = sink.kind() == RecordKind.RESERVATION
                ? commands.stream(
                        "scontrol",
                        SlurmCommands.RUN_WORDS,
                        List.of("scontrol", "show", "reservation"),
                        lines -> ShownRecords.read(lines, sink, commands.count("scontrol")))
                : lines(
                        commands,
                        List.of(
                                "sshare",
                                "--all",
                                "--noheader",
                                "--parsable2",
                                "--format=" + PolicyText.columns(sink.kind())),
                        line -> sink.take(PolicyText.record(sink.kind(), line)));
        return offered(reply);
    }

    @Override
    public boolean hasPriorityParts() {
        return true;
    }

    @Override
    public List<PriorityParts> priorityParts(String jobId) throws SourceException {
        List<PriorityParts> found = new ArrayList<>();
        Reply reply = lines(
                commands,
                List.of("sprio", "--noheader", "--jobs=" + jobId, "--format=" + PolicyText.PRIORITY_COLUMNS),
                line -> PolicyText.priority(line).ifPresent(found::add));
        return reply.errors().contains("Unable to find jobs") || !offered(reply) ? List.of() : found;
    }

    /** sshare and sprio need the multifactor plugin. */
    private static boolean offered(Reply reply) throws SourceException {
        if (!reply.succeeded() && !reply.errors().contains("priority plugin")) {
            throw reply.failure();
        }
        return reply.succeeded();
    }

    private static Reply lines(SlurmCommands commands, List<String> words, Consumer<String> rows)
            throws SourceException {
        Consumer<String> counted = commands.count(words.get(0)).before(rows);
        return commands.stream(words.get(0), SlurmCommands.RUN_WORDS, words, output -> {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                if (!line.isBlank()) {
                    counted.accept(line);
                }
            }
        });
    }
}
