package dev.pcmconsole.app.kit.export;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.query.Field;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.services.text.Printable;
import dev.pcmconsole.services.text.Texts;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes rows as the JSON document of {@code get -o json}. */
public final class JsonExport {
    private final Texts texts;
    private final boolean demo;

    public JsonExport(Texts texts, boolean demo) {
        this.texts = texts;
        this.demo = demo;
    }

    public <R extends Row> void write(Schema<R> schema, List<R> rows, Fleet fleet, Writer out) throws IOException {
        JsonFactory factory = JsonFactory.builder()
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .build();
        Freshness freshness = Freshness.of(fleet);
        try (JsonGenerator json = factory.createGenerator(out).useDefaultPrettyPrinter()) {
            json.setCharacterEscapes(new ControlEscapes());
            json.writeStartObject();
            json.writeBooleanField("demo", demo);
            json.writeArrayFieldStart("items");
            for (R row : rows) {
                json.writeStartObject();
                fields(json, schema.fields(), row);
                json.writeBooleanField("stale", freshness.isStale(row));
                json.writeEndObject();
            }
            json.writeEndArray();
            sources(json, schema.sourcesIn(fleet));
            json.writeEndObject();
        }
        out.write('\n');
    }

    private void sources(JsonGenerator json, List<SourceStatus> sources) throws IOException {
        json.writeArrayFieldStart("sources");
        for (SourceStatus source : sources) {
            json.writeStartObject();
            json.writeStringField("name", source.name());
            json.writeStringField("type", source.type());
            json.writeStringField("state", Names.of(source.state()));
            String message = Stream.concat(source.messages().stream(), source.notes().stream())
                    .map(texts::get)
                    .collect(Collectors.joining(" "));
            json.writeStringField("message", Names.blankToNull(message));
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static <R> void fields(JsonGenerator json, List<Field<R>> fields, R row) throws IOException {
        for (Field<R> field : fields) {
            json.writeFieldName(field.name());
            if (field instanceof Field.Many<R> many) {
                String[] items = many.value().apply(row).toArray(String[]::new);
                json.writeArray(items, 0, items.length);
            } else if (field instanceof Field.Parts<R, ?> parts) {
                parts(json, parts, row);
            } else if (field instanceof Field.Flag<R> flag) {
                json.writeBoolean(flag.value().test(row));
            } else if (field instanceof Field.OptionalFlag<R> flag) {
                json.writeObject(flag.value().apply(row));
            } else if (field instanceof Field.Quantity) {
                json.writeNumber(field.plain(row));
            } else {
                json.writeString(field.plain(row));
            }
        }
    }

    private static <R, P> void parts(JsonGenerator json, Field.Parts<R, P> field, R row) throws IOException {
        json.writeStartArray();
        for (P part : field.value().apply(row)) {
            json.writeStartObject();
            fields(json, field.fields(), part);
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    /** JSON itself escapes only the C0 controls, and a terminal obeys more than those. */
    private static final class ControlEscapes extends CharacterEscapes {
        private static final long serialVersionUID = 1;

        @Override
        public int[] getEscapeCodesForAscii() {
            int[] escapes = standardAsciiEscapesForJSON();
            escapes[0x7F] = ESCAPE_STANDARD;
            return escapes;
        }

        @Override
        public @Nullable SerializableString getEscapeSequence(int c) {
            return Printable.isControl(c) ? new SerializedString(String.format("\\u%04X", c)) : null;
        }
    }
}
