package dev.pcmconsole.services.slurm.commands;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.http.RecordCount;
import dev.pcmconsole.services.slurm.transport.RecordKind;
import dev.pcmconsole.services.slurm.transport.RecordSink;
import dev.pcmconsole.services.source.SourceException;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Reads jobs as text, and as JSON once the list is known to be short. The JSON is slurmrestd's own, and tells the jobs'
 * cards in the same call. But it is a build option, and for a long list it takes the login node seconds and gigabytes.
 */
final class JobLists {
    private static final int MOST_AS_JSON = 2000;

    private final SlurmCommands commands;
    private final JobsAsText text;
    private volatile boolean fewJobs;
    private volatile boolean noJson;

    JobLists(SlurmCommands commands) {
        this.commands = commands;
        this.text = new JobsAsText(commands);
    }

    void readAll(RecordSink sink) throws SourceException {
        boolean tried = fewJobs && !noJson;
        Optional<List<ObjectNode>> records = tried ? json(sink, List.of(), any -> true) : Optional.empty();
        if (records.isPresent()) {
            records.get().forEach(sink::take);
            return;
        }
        // The margin keeps a list near the limit from changing its way at every round.
        fewJobs = text.readAll(sink) <= MOST_AS_JSON * 3 / 4;
        // Only now is it known that the fault was neither the controller's nor the length of the list.
        noJson |= tried && fewJobs;
    }

    /**
     * Text is asked for first, since 22.05 answers for one job with the JSON of all. But text has fewer fields than a full
     * record, and joins an array's waiting records, which a write must keep apart if the list did.
     */
    boolean readOne(RecordSink sink, String id) throws SourceException {
        List<ObjectNode> records = text.readOne(id);
        boolean joined = records.stream().anyMatch(record -> record.has("array_task_string"));
        if (fewJobs && !noJson && !records.isEmpty() && (joined || sink.wants("job_resources"))) {
            records = json(sink, List.of("--jobs=" + id), record -> belongsTo(id, record))
                    .orElse(records);
        }
        records.forEach(sink::take);
        return !records.isEmpty();
    }

    private static boolean belongsTo(String id, ObjectNode record) {
        return Stream.of("job_id", "array_job_id", "het_job_id")
                .map(record::path)
                .anyMatch(field -> (field.isObject() ? field.path("number") : field)
                        .asText()
                        .equals(id));
    }

    /** Empty unless a whole list came. With the controller down, squeue exits with 0 and names errors. */
    private Optional<List<ObjectNode>> json(RecordSink sink, List<String> options, Predicate<ObjectNode> wanted)
            throws SourceException {
        Collected jobs = new Collected(sink, wanted, commands.count("squeue"));
        List<String> words = Stream.concat(Stream.of("squeue", "--all", "--states=all", "--json"), options.stream())
                .toList();
        Reply reply = commands.stream("squeue", SlurmCommands.RUN_WORDS, words, sink.expected(), jobs::read);
        return reply.succeeded() && jobs.whole ? Optional.of(jobs.records) : Optional.empty();
    }

    /** Keeps the records back, since the sink cannot give up what it has taken. */
    private static final class Collected implements RecordSink {
        private final RecordSink sink;
        private final Predicate<ObjectNode> wanted;
        private final List<ObjectNode> records = new ArrayList<>();
        private final RecordCount count;
        private int seen;
        private boolean whole;

        Collected(RecordSink sink, Predicate<ObjectNode> wanted, RecordCount count) {
            this.count = count;
            this.sink = sink;
            this.wanted = wanted;
        }

        @Override
        public RecordKind kind() {
            return RecordKind.JOB;
        }

        @Override
        public boolean wants(String field) {
            return seen <= MOST_AS_JSON && (field.endsWith("job_id") || sink.wants(field));
        }

        @Override
        public void take(ObjectNode record) {
            if (++seen <= MOST_AS_JSON && wanted.test(record)) {
                records.add(record);
            }
        }

        void read(BufferedReader output) throws IOException {
            boolean listed = false;
            boolean faulty = false;
            try (JsonParser parser = Json.MAPPER.createParser(output)) {
                parser.disable(JsonParser.Feature.AUTO_CLOSE_SOURCE).nextToken();
                while (parser.nextToken() == JsonToken.FIELD_NAME) {
                    String field = parser.currentName();
                    if (parser.nextToken() == JsonToken.START_ARRAY && field.equals("jobs")) {
                        takeAll(parser, count);
                        listed = true;
                    } else if (field.equals("errors")) {
                        faulty = !parser.<JsonNode>readValueAsTree().isEmpty();
                    } else {
                        parser.skipChildren();
                    }
                }
                whole = listed && !faulty && seen <= MOST_AS_JSON;
            } catch (JacksonException notJson) {
                whole = false;
            }
        }
    }
}
