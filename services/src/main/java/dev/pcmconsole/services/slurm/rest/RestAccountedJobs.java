package dev.pcmconsole.services.slurm.rest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.services.slurm.transport.AccountedJobs;
import dev.pcmconsole.services.slurm.transport.RecordKind;
import dev.pcmconsole.services.slurm.transport.RecordSink;
import dev.pcmconsole.services.source.SourceException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Asks slurmdbd for jobs through slurmrestd, whose parameters changed with v0.0.40. */
record RestAccountedJobs(SlurmApi api, SlurmDb db) implements AccountedJobs {
    private static final int FIRST_WITH_FLAGS = 40;

    @Override
    public boolean recordsGpus() throws SourceException {
        GpuFinder finder = new GpuFinder();
        db.read(finder, Map.of(), "tres");
        return finder.found;
    }

    @Override
    public void read(Selection selection, RecordSink sink) throws SourceException {
        int version = db.version();
        List<Map.Entry<String, String>> query = new ArrayList<>();
        query.add(Map.entry("start_time", "uts" + selection.window().from().getEpochSecond()));
        query.add(Map.entry("end_time", "uts" + selection.window().to().getEpochSecond()));
        Stream.ofNullable(selection.node()).forEach(node -> query.add(Map.entry("node", node)));
        if (!selection.withSteps()) {
            query.add(Map.entry("skip_steps", "true"));
        }
        if (version < FIRST_WITH_FLAGS) {
            // These versions do not know the states of a continued run, and RUNNING finds every run in the window.
            query.add(Map.entry(
                    "state",
                    selection.states().stream()
                            .map(state -> CONTINUED.contains(state) ? "RUNNING" : state)
                            .distinct()
                            .collect(Collectors.joining(","))));
        } else {
            // A list with commas is taken for one unknown state, and then nothing is filtered.
            selection.states().forEach(state -> query.add(Map.entry("state", state)));
            query.add(Map.entry("show_duplicates", "true"));
            query.add(Map.entry("disable_truncate_usage_time", "true"));
        }
        if (version == FIRST_WITH_FLAGS) {
            // Without it, 23.11 leaves out nearly every job.
            query.add(Map.entry("scheduler_unset", "true"));
        }
        db.read(sink, query, "jobs");
    }

    @Override
    public void read(String id, boolean withSteps, RecordSink sink) throws SourceException {
        db.read(withSteps ? sink : new WithoutSteps(sink), Map.of(), "job", id);
    }

    /** REST does not tell the setting. Behind a proxy the connection's user is unknown, and may be any single one. */
    @Override
    public boolean mayHideJobs(Set<String> owners) {
        List<String> own = api.accounts();
        return own.isEmpty() ? owners.size() <= 1 : !own.get(0).equals("root") && own.containsAll(owners);
    }

    /** The route for one id always sends the steps, so they are passed over as they arrive. */
    private record WithoutSteps(RecordSink sink) implements RecordSink {
        @Override
        public RecordKind kind() {
            return sink.kind();
        }

        @Override
        public boolean wants(String field) {
            return !field.equals("steps") && sink.wants(field);
        }

        @Override
        public void take(ObjectNode record) {
            sink.take(record);
        }
    }

    private static final class GpuFinder implements RecordSink {
        private boolean found;

        @Override
        public RecordKind kind() {
            return RecordKind.TRES;
        }

        @Override
        public void take(ObjectNode record) {
            found |= record.path("type").asText().equals("gres")
                    && record.path("name").asText().equals("gpu");
        }
    }
}
