package dev.pcmconsole.services.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Fact;
import dev.pcmconsole.services.secret.Masking;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class JsonTest {
    @Test
    void listsTheFieldsThatHaveAValueWithSecretsMasked() throws IOException {
        JsonNode record = Json.MAPPER.readTree("""
                {"id": 1900000000000000001, "note": "", "none": null, "flags": ["a", "b"], "steps": [{"name": "one"}],
                 "job": {"environment": ["A=hush"], "token": "hush"}, "credentials": {"login": "hush"}}""");

        assertThat(Json.facts(record))
                .containsExactly(
                        new Fact("id", "1900000000000000001"),
                        new Fact("flags", "a, b"),
                        new Fact("steps[0].name", "one"),
                        new Fact("job.environment", Masking.MASK),
                        new Fact("job.token", Masking.MASK),
                        new Fact("credentials", Masking.MASK));
    }
}
