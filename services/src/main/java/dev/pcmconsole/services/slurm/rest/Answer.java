package dev.pcmconsole.services.slurm.rest;

import static java.net.HttpURLConnection.HTTP_OK;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.services.http.RecordCount;
import dev.pcmconsole.services.http.Reply;
import dev.pcmconsole.services.slurm.transport.RecordKind;
import dev.pcmconsole.services.slurm.transport.RecordSink;
import dev.pcmconsole.services.source.SourceException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a JSON reply says beside its records. A failure may come with any status, and with an empty list that must not
 * be shown as "none".
 *
 * @param waited how long the server took to begin
 * @param accounting whether it said that the cluster uses slurmdbd
 * @param listed whether it held the list that was asked for
 */
record Answer(
        String path,
        int status,
        Duration waited,
        @Nullable String release,
        @Nullable String cluster,
        boolean accounting,
        List<SlurmError> errors,
        boolean listed) {
    private static final int MOST_ERRORS = 20;
    private static final Duration RETRYING = Duration.ofSeconds(3);

    static Answer read(String path, Reply reply, Duration waited, RecordSink sink) throws IOException, SourceException {
        JsonNode meta = MissingNode.getInstance();
        List<SlurmError> errors = new ArrayList<>();
        boolean listed = false;
        RecordCount count = reply.count();
        try (JsonParser parser = reply.expecting(sink.expected()).json()) {
            // Before 25.05, the share of an account with no use is a bare Infinity.
            parser.configure(
                    JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS.mappedFeature(), sink.kind() == RecordKind.SHARE);
            boolean object = parser.nextToken() == JsonToken.START_OBJECT;
            while (object && parser.nextToken() == JsonToken.FIELD_NAME) {
                String key = parser.currentName();
                boolean array = parser.nextToken() == JsonToken.START_ARRAY;
                if (array && key.equalsIgnoreCase(sink.kind().plural())) {
                    listed = true;
                    sink.takeAll(parser, count);
                } else if (sink.kind() == RecordKind.SHARE
                        && key.equals("shares")
                        && parser.isExpectedStartObjectToken()) {
                    listed = readInnerList(parser, sink, count);
                } else if (array && key.equals("errors")) {
                    readErrors(parser, errors);
                } else if (key.equals("meta")) {
                    meta = parser.readValueAsTree();
                } else {
                    parser.skipChildren();
                }
            }
        }
        boolean accounting = meta.at("/plugin/accounting_storage").asText().endsWith("slurmdbd");
        return new Answer(
                path,
                reply.status(),
                waited,
                release(meta),
                Names.blankToNull(meta.at("/slurm/cluster").asText()),
                accounting,
                List.copyOf(errors),
                listed);
    }

    boolean statusOk() {
        return status / 100 == 2;
    }

    boolean succeeded() {
        return statusOk() && errors.isEmpty();
    }

    /**
     * For a route of the controller. 24.11 fails its list of partitions while slurmdbd is stopped, though the list is
     * whole.
     */
    Answer withoutAccountingErrors() {
        return listed && !errors.isEmpty() && errors.stream().allMatch(SlurmError::ofAccounting)
                ? new Answer(path, HTTP_OK, waited, release, cluster, accounting, List.of(), true)
                : this;
    }

    /** Whether the record that was asked for does not exist. Later releases say so of a node by an error with no code. */
    boolean saysUnknown(RecordKind kind) {
        return switch (kind) {
            case JOB -> hasError(SlurmError.UNKNOWN_JOB);
            case NODE -> hasError(SlurmError.UNKNOWN_NODE) || (statusOk() && hasError(0));
            case PARTITION -> hasError(SlurmError.UNKNOWN_PARTITION) || (statusOk() && hasError(0));
            default -> false;
        };
    }

    /** Whether it took as long as slurmrestd tries a stopped controller. A refusal comes at once. */
    boolean slow() {
        return waited.compareTo(RETRYING) >= 0;
    }

    boolean hasError(long code) {
        return errors.stream().anyMatch(error -> error.code() == code);
    }

    private static boolean readInnerList(JsonParser parser, RecordSink sink, RecordCount count) throws IOException {
        boolean listed = false;
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String key = parser.currentName();
            if (parser.nextToken() == JsonToken.START_ARRAY
                    && key.equals(sink.kind().plural())) {
                listed = true;
                sink.takeAll(parser, count);
            } else {
                parser.skipChildren();
            }
        }
        return listed;
    }

    private static void readErrors(JsonParser parser, List<SlurmError> errors) throws IOException {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            if (errors.size() < MOST_ERRORS) {
                errors.add(SlurmError.of(parser.readValueAsTree()));
            } else {
                parser.skipChildren();
            }
        }
    }

    private static @Nullable String release(JsonNode meta) {
        return meta.path(meta.has("slurm") ? "slurm" : "Slurm").path("release").textValue();
    }
}
