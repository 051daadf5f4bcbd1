package dev.pcmconsole.services.slurm.rows;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pcmconsole.services.http.Json;
import java.util.Set;
import org.junit.jupiter.api.Test;

class FieldsTest {
    @Test
    void aFieldThatTheMapperDidNotAskForCannotPassAsUnset() {
        Fields job = new Fields(Json.MAPPER.createObjectNode(), Set.of("name"));

        assertThatThrownBy(() -> job.text("/qos/name")).hasMessageContaining("missing from the mapper's FIELDS");
    }
}
