package dev.pcmconsole.services.codec;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.KeyDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.deser.ValueInstantiator;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.module.SimpleValueInstantiators;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.Scope;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Function;

/**
 * The model's values as JSON, under the names of their record components and enum constants. Renaming one of those
 * changes the format. Adding or removing one does not: see {@link RecordShape}.
 */
final class ModelJson {
    static final ObjectMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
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
            .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
            .enable(DeserializationFeature.READ_UNKNOWN_ENUM_VALUES_AS_NULL)
            .addModule(modelModule())
            .build();

    private ModelJson() {}

    private static SimpleModule modelModule() {
        SimpleModule module = new SimpleModule()
                .addSerializer(Message.class, new MessageJson.Writer())
                .addDeserializer(Message.class, new MessageJson.Reader());
        addAsText(module, Instant.class, Instant::parse);
        addAsText(module, Duration.class, Duration::parse);
        addScopeAsKey(module);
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

    /** A census has scopes as keys, and a key in JSON must be a text. */
    private static void addScopeAsKey(SimpleModule module) {
        module.addKeySerializer(Scope.class, new JsonSerializer<>() {
            @Override
            public void serialize(Scope scope, JsonGenerator json, SerializerProvider provider) throws IOException {
                json.writeFieldName(MAPPER.writeValueAsString(scope));
            }
        });
        module.addKeyDeserializer(Scope.class, new KeyDeserializer() {
            @Override
            public Object deserializeKey(String key, DeserializationContext context) throws IOException {
                return MAPPER.readValue(key, Scope.class);
            }
        });
    }
}
