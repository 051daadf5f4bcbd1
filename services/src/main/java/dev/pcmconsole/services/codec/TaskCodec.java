package dev.pcmconsole.services.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.pcmconsole.model.task.Task;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One task as JSON with a format version. */
public final class TaskCodec {
    /** To be raised only by a change that an earlier release would misread. */
    private static final int VERSION = 1;

    private record Document(int version, @Nullable Task task) {}

    private TaskCodec() {}

    public static byte[] encode(Task task) {
        try {
            // This turns half a surrogate pair into "?". Jackson would keep it, and then refuse to read it in a key.
            return ModelJson.MAPPER
                    .writeValueAsString(new Document(VERSION, task))
                    .getBytes(UTF_8);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("The model has a type that cannot be stored", e);
        }
    }

    /** Fails, with the cause, if these bytes are no task or are of another version. */
    public static Task decode(byte[] bytes) throws IOException {
        Document document = ModelJson.MAPPER.readValue(bytes, Document.class);
        if (document == null || document.version() != VERSION || document.task() == null) {
            throw new IOException("The data holds no task of format version " + VERSION);
        }
        return document.task();
    }
}
