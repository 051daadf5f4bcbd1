package dev.pcmconsole.services.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pcmconsole.model.gpu.IdleRule;
import dev.pcmconsole.services.system.UserFolders;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IdleParserTest {
    @TempDir
    Path folder;

    @Test
    void eitherKeyMayBeLeftOut() throws ConfigException {
        assertThat(rule("{below: 12.5%}")).isEqualTo(new IdleRule(12.5, Duration.ofMinutes(15)));
        assertThat(rule("{for: 30m}")).isEqualTo(new IdleRule(5, Duration.ofMinutes(30)));
    }

    @ParameterizedTest
    @CsvSource({"{below: 0},gpus.config.percent", "{below: lots},gpus.config.percent", "{for: 2h},gpus.config.tooLong"})
    void namesWhatIsWrong(String value, String key) {
        assertThatThrownBy(() -> rule(value))
                .isInstanceOfSatisfying(
                        ConfigException.class,
                        e -> assertThat(e.reason().toString()).contains(key));
    }

    private IdleRule rule(String value) throws ConfigException {
        return new ConfigParser(List.of(), new UserFolders(folder, folder, folder, folder))
                .parse("connections: []\nidle: " + value, folder.resolve("config.yaml"))
                .idle();
    }
}
