package dev.pcmconsole.services.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.filter.FilteringParserDelegate;
import com.fasterxml.jackson.core.filter.JsonPointerBasedFilter;
import com.fasterxml.jackson.core.filter.TokenFilter;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.deser.ValueInstantiator;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.module.SimpleValueInstantiators;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.gpu.FrameRing;
import dev.pcmconsole.model.merge.Reading;
import dev.pcmconsole.model.task.Task;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns a source's reading, or its GPU samples, into JSON and back. The JSON has the names of the model's record
 * components and enum constants, so renaming one changes the format. Adding or removing one does not: unknown fields
 * are ignored, and missing ones are filled by {@link RecordDefaults}.
 */
public final class ReadingCodec {
    /** To be raised only by a change that an earlier release would misread. */
    public static final int VERSION = 1;

    private static final String VERSION_FIELD = "version";

    private static final ObjectMapper JSON = JsonMapper.builder(JsonFactory.builder()
                    // A text that a source was allowed to read must not be refused here.
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(Integer.MAX_VALUE)
                            .maxNameLength(Integer.MAX_VALUE)
                            .build())
                    .build())
            // Only components are stored, and no method that happens to be named like a getter.
            .visibility(PropertyAccessor.FIELD, Visibility.ANY)
            .visibility(PropertyAccessor.GETTER, Visibility.NONE)
            .visibility(PropertyAccessor.IS_GETTER, Visibility.NONE)
            .defaultPropertyInclusion(JsonInclude.Value.construct(Include.NON_NULL, Include.ALWAYS))
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.READ_UNKNOWN_ENUM_VALUES_AS_NULL)
            .addModule(modelModule())
            .build();

    /** It holds a reading, or frames. */
    private record Document(
            int version,
            @Nullable Reading reading,
            @Nullable List<StoredFrame> frames) {}

    private record TaskDocument(int version, @Nullable Task task) {}

    private ReadingCodec() {}

    public static byte[] encode(Reading reading) {
        return write(new Document(VERSION, reading, null));
    }

    public static byte[] encode(FrameRing frames) {
        return write(new Document(VERSION, null, StoredFrame.of(frames)));
    }

    /** Fails, with the cause, if these bytes are no reading or are of another version. */
    public static Reading decode(byte[] bytes) throws IOException {
        Reading reading = read(bytes).reading();
        if (reading == null) {
            throw new IOException("The data holds no reading");
        }
        return reading;
    }

    /** Fails, with the cause, if these bytes are no frames or are of another version. */
    public static FrameRing decodeFrames(byte[] bytes) throws IOException {
        List<StoredFrame> frames = read(bytes).frames();
        if (frames == null) {
            throw new IOException("The data holds no GPU frames");
        }
        try {
            return StoredFrame.toRing(frames);
        } catch (IllegalArgumentException | IndexOutOfBoundsException | ArithmeticException e) {
            throw new IOException("A GPU frame is damaged: " + e.getMessage(), e);
        }
    }

    public static byte[] encode(Task task) {
        return write(new TaskDocument(VERSION, task));
    }

    /** Fails, with the cause, if these bytes are no task or are of another version. */
    public static Task decodeTask(byte[] bytes) throws IOException {
        TaskDocument document = JSON.readValue(bytes, TaskDocument.class);
        if (document == null || document.version() != VERSION || document.task() == null) {
            throw new IOException("The data holds no task of format version " + VERSION);
        }
        return document.task();
    }

    private static byte[] write(Record document) {
        try {
            // This turns half a surrogate pair into "?". Jackson would write it, and then refuse to read it in a map
            // key.
            return JSON.writeValueAsString(document).getBytes(UTF_8);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("The model has a type that cannot be stored", e);
        }
    }

    /** The version is read first, since the rest of a later format may fail in a way that would hide the cause. */
    private static Document read(byte[] bytes) throws IOException {
        try (JsonParser version = new FilteringParserDelegate(
                JSON.createParser(bytes),
                new JsonPointerBasedFilter("/" + VERSION_FIELD),
                TokenFilter.Inclusion.ONLY_INCLUDE_ALL,
                false)) {
            if (version.nextToken() != JsonToken.VALUE_NUMBER_INT) {
                throw new IOException("The data has no format version");
            }
            if (version.getIntValue() != VERSION) {
                throw new IOException(
                        "The data has format version " + version.getIntValue() + ", and this release reads " + VERSION);
            }
        }
        return JSON.readValue(bytes, Document.class);
    }

    private static SimpleModule modelModule() {
        SimpleModule module = new SimpleModule()
                .addSerializer(Message.class, new MessageJson.Writer())
                .addDeserializer(Message.class, new MessageJson.Reader());
        addAsText(module, Instant.class, Instant::parse);
        addAsText(module, Duration.class, Duration::parse);
        module.setValueInstantiators(new SimpleValueInstantiators() {
            @Override
            public ValueInstantiator findValueInstantiator(
                    DeserializationConfig config, BeanDescription type, ValueInstantiator standard) {
                return type.getBeanClass().isRecord() ? new RecordDefaults(standard, type.getBeanClass()) : standard;
            }
        });
        return module;
    }

    private static <T> void addAsText(SimpleModule module, Class<T> type, Function<String, T> parse) {
        module.addSerializer(type, ToStringSerializer.instance).addDeserializer(type, new JsonDeserializer<>() {
            @Override
            public T deserialize(JsonParser json, DeserializationContext context) throws IOException {
                return parse.apply(json.getText());
            }
        });
    }
}
