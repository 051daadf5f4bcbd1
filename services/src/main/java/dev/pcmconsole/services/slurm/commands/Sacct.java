package dev.pcmconsole.services.slurm.commands;

import dev.pcmconsole.services.slurm.transport.AccountedJobs;
import dev.pcmconsole.services.slurm.transport.AccountingFailure;
import dev.pcmconsole.services.slurm.transport.AccountingFailure.Kind;
import dev.pcmconsole.services.slurm.transport.RecordSink;
import dev.pcmconsole.services.source.SourceException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Asks slurmdbd for jobs with sacct, whose text is far smaller than its JSON and has the true exit codes. */
record Sacct(SlurmCommands commands, CommandProbes probes) implements AccountedJobs {
    private static final String FIRST_WITH_OUTPUT_PATHS = "24.05";
    private static final Pattern PRIVATE_JOBS = Pattern.compile("(?m)^PrivateData\\s*=.*\\bjobs\\b");

    Sacct {
        commands = commands.within(DatabaseCommands.LIMIT);
    }

    @Override
    public boolean recordsGpus() throws SourceException {
        Reply reply =
                commands.attempt(List.of("sacctmgr", "--noheader", "--parsable2", "show", "tres", "format=Type,Name"));
        if (reply.missing()) {
            throw new AccountingFailure(Kind.ABSENT);
        }
        return DatabaseCommands.checked(reply).lines().anyMatch("gres|gpu"::equals);
    }

    @Override
    public void read(Selection selection, RecordSink sink) throws SourceException {
        List<String> options = new ArrayList<>(List.of(
                "--starttime=uts" + selection.window().from().getEpochSecond(),
                "--endtime=uts" + selection.window().to().getEpochSecond(),
                "--state=" + String.join(",", selection.states())));
        Stream.ofNullable(selection.node()).forEach(node -> options.add("--nodelist=" + node));
        if (!selection.withSteps()) {
            options.add("--allocations");
        }
        list(options, sink);
    }

    @Override
    public void read(String id, boolean withSteps, RecordSink sink) throws SourceException {
        list(withSteps ? List.of("--jobs=" + id) : List.of("--jobs=" + id, "--allocations"), sink);
    }

    @Override
    public boolean mayHideJobs(Set<String> owners) throws SourceException {
        return PRIVATE_JOBS
                        .matcher(DatabaseCommands.checked(commands.attempt(List.of("sacctmgr", "show", "config"))))
                        .find()
                && !DatabaseCommands.seesAll(commands);
    }

    private void list(List<String> options, RecordSink sink) throws SourceException {
        SacctRecords records = new SacctRecords(probes.release().compareTo(FIRST_WITH_OUTPUT_PATHS) >= 0, sink);
        String delimiter = SlurmCommands.newDelimiter();
        List<String> words = new ArrayList<>(List.of(
                "sacct",
                "--allusers",
                "--duplicates",
                "--noheader",
                "--noconvert",
                "--parsable",
                "--delimiter=" + delimiter,
                "--format=" + String.join(",", records.columns())));
        words.addAll(options);
        DatabaseCommands.checked(commands.stream(
                "sacct",
                SlurmCommands.RUN_WORDS,
                words,
                output -> DelimitedRows.split(
                        output,
                        delimiter,
                        records.columns().size(),
                        commands.count("sacct").before(records::take))));
        records.finish();
    }
}
