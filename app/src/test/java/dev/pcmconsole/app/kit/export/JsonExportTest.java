package dev.pcmconsole.app.kit.export;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.query.WorkSchemas;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.services.text.Texts;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class JsonExportTest {
    @Test
    void unknownIsNullAndNoneIsAnEmptyArrayAndOddTextSurvives() throws IOException {
        String name = "a\u009b\u007f🚀作业";
        Task task = Task.of("k", "9007199254740993", name, TaskKind.HPC)
                .submitted(Instant.parse("2026-03-02T08:00:00.5Z"))
                .build();
        StringWriter out = new StringWriter();

        new JsonExport(new Texts(Locale.ENGLISH, Clock.systemUTC()), false)
                .write(WorkSchemas.TASKS, List.of(task), Fleet.empty(Instant.EPOCH), out);

        JsonNode item = new ObjectMapper().readTree(out.toString()).get("items").get(0);
        assertThat(item.get("id").textValue()).isEqualTo("9007199254740993");
        assertThat(item.get("name").textValue()).isEqualTo(name);
        assertThat(item.get("submitted").textValue()).isEqualTo("2026-03-02T08:00:00Z");
        assertThat(item.get("gpus").isNull()).isTrue();
        assertThat(item.get("hosts")).hasToString("[]");
        assertThat(out.toString()).doesNotContain("\u009b", "\u007f");
    }
}
