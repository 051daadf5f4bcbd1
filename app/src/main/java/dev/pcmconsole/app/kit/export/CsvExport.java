package dev.pcmconsole.app.kit.export;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvGenerator;
import dev.pcmconsole.model.query.Field;
import dev.pcmconsole.services.text.Printable;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** Writes rows as CSV, under the fields' JSON names. Unknown is an empty cell. */
public final class CsvExport {
    private CsvExport() {}

    public static <R> void write(List<Field<R>> fields, List<R> rows, Writer out) throws IOException {
        CsvFactory factory = CsvFactory.builder()
                .enable(CsvGenerator.Feature.STRICT_CHECK_FOR_QUOTING)
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .build();
        try (JsonGenerator csv = factory.createGenerator(out)) {
            record(csv, fields.stream().map(Field::name).toList());
            for (R row : rows) {
                record(csv, fields.stream().map(field -> cell(field, row)).toList());
            }
        }
    }

    /** Text that a spreadsheet would run as a formula gets a leading apostrophe. */
    public static String asText(String value) {
        String line = Printable.line(value);
        String start = line.stripLeading();
        return !start.isEmpty() && "=+-@＝＋－＠".indexOf(start.charAt(0)) >= 0 ? "'" + line : line;
    }

    private static <R> String cell(Field<R> field, R row) {
        String value = requireNonNullElse(field.plain(row), "");
        return field instanceof Field.Quantity ? value : asText(value);
    }

    private static void record(JsonGenerator csv, List<String> cells) throws IOException {
        csv.writeStartArray();
        for (String cell : cells) {
            csv.writeString(cell);
        }
        csv.writeEndArray();
    }
}
