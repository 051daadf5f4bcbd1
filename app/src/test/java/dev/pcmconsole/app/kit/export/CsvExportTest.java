package dev.pcmconsole.app.kit.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.query.Field;
import dev.pcmconsole.model.query.Unit;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvExportTest {
    @ParameterizedTest
    @ValueSource(strings = {"=1+1", "+1", "-1", "@x", "  =1", "＝1"})
    void textThatBeginsLikeAFormulaGetsAnApostrophe(String text) {
        assertThat(CsvExport.asText(text)).isEqualTo("'" + text);
    }

    @Test
    void numbersStayNumbersAndUnknownIsEmpty() throws IOException {
        List<Field<String>> fields = List.of(
                new Field.Text<>("name", row -> row),
                new Field.Quantity<>("code", Unit.CODE, row -> -9),
                new Field.Quantity<>("cpus", Unit.COUNT, row -> null));
        StringWriter out = new StringWriter();

        CsvExport.write(fields, List.of("a \"b\", c", "作业"), out);

        assertThat(out.toString().lines()).containsExactly("name,code,cpus", "\"a \"\"b\"\", c\",-9,", "作业,-9,");
    }
}
