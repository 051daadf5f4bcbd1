package dev.pcmconsole.services.slurm.rest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.slurm.transport.RecordKind;
import dev.pcmconsole.services.slurm.transport.RecordSink;
import dev.pcmconsole.services.source.SourceException;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** Takes a job's script from slurmdbd, which has it where the site stores scripts. */
final class StoredScript implements RecordSink {
    private final Task job;
    private Optional<String> script = Optional.empty();

    private StoredScript(Task job) {
        this.job = job;
    }

    static Optional<String> read(SlurmDb db, Task job) throws SourceException {
        StoredScript sink = new StoredScript(job);
        db.read(sink, Map.of("step", job.id(), "show_batch_script", "true"), "jobs");
        return sink.script;
    }

    @Override
    public RecordKind kind() {
        return RecordKind.JOB;
    }

    @Override
    public boolean wants(String field) {
        return field.equals("script") || field.equals("time");
    }

    /** Ids are reused, so the submit time must agree too. */
    @Override
    public void take(ObjectNode record) {
        String text = record.path("script").asText();
        if (text.startsWith("#!")
                && Instant.ofEpochSecond(record.at("/time/submission").asLong()).equals(job.submitted())) {
            script = Optional.of(text);
        }
    }
}
