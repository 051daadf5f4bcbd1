package dev.pcmconsole.services.slurm.commands;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.slurm.transport.RecordSink;
import dev.pcmconsole.services.source.SourceException;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ObjLongConsumer;

/** Reads jobs from squeue's text, which every release prints, in a twentieth of the bytes of its JSON. */
final class JobsAsText {
    private static final String SCRIPT = "date +%s && " + SlurmCommands.RUN_WORDS;
    private static final String CARDS = "gres_detail";
    /** No text of Slurm's holds it. */
    private static final String NUL = "\0";

    /** That call costs the controller a second list of all jobs, so a busy site must not get one in every round. */
    private static final long SECONDS_BETWEEN_CARDS = 300;

    private final SlurmCommands commands;
    private volatile long cardsReadAt;
    /** A run of a job keeps its cards, so they are asked for only when a run is new. */
    private volatile Map<String, List<String>> cardsOfRun = Map.of();

    JobsAsText(SlurmCommands commands) {
        this.commands = commands;
    }

    /** Gives the number of records. */
    int readAll(RecordSink sink) throws SourceException {
        Map<String, List<String>> known = cardsOfRun;
        Map<String, List<String>> stillRunning = new HashMap<>();
        // Each row waits as one text, which takes a tenth of the heap that its fields would.
        List<String> withoutCards = new ArrayList<>();
        long[] siteClock = {0};
        int[] count = {0};
        Reply reply = list("--sort=i", (row, now) -> {
            siteClock[0] = now;
            count[0]++;
            if (!sink.wants(CARDS) || !HeldCards.mayHold(row)) {
                sink.take(JobColumn.record(row, now));
            } else if (known.containsKey(run(row))) {
                stillRunning.put(run(row), known.get(run(row)));
                sink.take(record(row, now, known));
            } else {
                withoutCards.add(String.join(NUL, row));
            }
        });
        if (!reply.succeeded()) {
            throw reply.failure();
        }
        boolean due = !withoutCards.isEmpty() && Math.abs(siteClock[0] - cardsReadAt) >= SECONDS_BETWEEN_CARDS;
        Map<String, List<String>> shown = due ? readCards() : Map.of();
        cardsReadAt = due ? siteClock[0] : cardsReadAt;
        for (String joined : withoutCards) {
            List<String> row = List.of(joined.split(NUL, -1));
            List<String> entries = shown.get(JobColumn.ID.in(row));
            if (entries != null) {
                stillRunning.put(run(row), HeldCards.believed(row, entries));
            }
            sink.take(record(row, siteClock[0], stillRunning));
        }
        if (sink.wants(CARDS)) {
            cardsOfRun = stillRunning;
        }
        return count[0];
    }

    /** The records that this id brings. None if Slurm does not know it. */
    List<ObjectNode> readOne(String id) throws SourceException {
        List<ObjectNode> records = new ArrayList<>();
        Reply reply = list("--jobs=" + id, (row, now) -> records.add(record(row, now, cardsOfRun)));
        if (!reply.succeeded() && !reply.errors().contains("Invalid job id")) {
            throw reply.failure();
        }
        return records;
    }

    private Reply list(String option, ObjLongConsumer<List<String>> rows) throws SourceException {
        String delimiter = SlurmCommands.newDelimiter();
        List<String> words = List.of(
                "squeue", "--all", "--noheader", "--states=all", option, "--Format=" + JobColumn.format(delimiter));
        return commands.stream("squeue", SCRIPT, words, output -> {
            long now = siteClock(output);
            DelimitedRows.split(
                    output,
                    delimiter,
                    JobColumn.ALL.size(),
                    commands.count("squeue").before(row -> rows.accept(row, now)));
        });
    }

    /** If scontrol fails, the jobs are listed without their cards, until it is asked again. */
    private Map<String, List<String>> readCards() throws SourceException {
        Map<String, List<String>> shown = new HashMap<>();
        commands.stream(
                "scontrol",
                HeldCards.SCRIPT,
                List.of(),
                lines -> shown.putAll(HeldCards.parse(lines, commands.count("scontrol"))));
        return shown;
    }

    private static long siteClock(BufferedReader output) throws IOException, SourceException {
        String line = Objects.toString(output.readLine(), "");
        Long now = SlurmText.whole(line);
        if (now == null) {
            throw SourceException.error(Message.of("slurmcommand.otherFormat", Masking.excerpt(line)));
        }
        return now;
    }

    private static ObjectNode record(List<String> row, long now, Map<String, List<String>> cardsOfRun) {
        ObjectNode job = JobColumn.record(row, now);
        if (HeldCards.mayHold(row)) {
            cardsOfRun.getOrDefault(run(row), List.of()).forEach(job.putArray(CARDS)::add);
        }
        return job;
    }

    /** A requeue gives a job another start, and resizing gives it other hosts. */
    private static String run(List<String> row) {
        return JobColumn.ID.in(row) + "@" + JobColumn.START.in(row) + "@" + JobColumn.HOSTS.in(row);
    }
}
