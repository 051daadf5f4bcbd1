package dev.pcmconsole.services.pcmrest.writes;

import static dev.pcmconsole.services.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.fleet.SourceState;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BatchScriptTest {
    @Test
    void optionsAndVariablesGoBetweenAScriptsHeaderAndItsCommands() throws Exception {
        String text = new BatchScript("#!/bin/sh\n#SBATCH --nodes=9\nsrun a")
                .option("nodes", 2)
                .option("account", null)
                .option("chdir", "/my work")
                .export(Map.of("NOTE", "it's $HOME"))
                .text();

        assertThat(text)
                .isEqualTo(
                        "#!/bin/sh\n#SBATCH --nodes=9\n#SBATCH --nodes=2\n#SBATCH --chdir=\"/my work\"\nexport NOTE='it'\\''s $HOME'\nsrun a\n");
        assertFails(SourceState.ERROR, "rest.submit.badOption", () -> new BatchScript("").option("chdir", "/a\nb"));
        assertFails(SourceState.ERROR, "rest.submit.badVariable", () -> new BatchScript("").export(Map.of("A B", "")));
    }
}
