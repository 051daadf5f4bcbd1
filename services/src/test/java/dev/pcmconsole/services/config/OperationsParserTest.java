package dev.pcmconsole.services.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.pcmconsole.model.alert.AlertRule;
import dev.pcmconsole.model.alert.Board;
import dev.pcmconsole.model.alert.Thresholds;
import dev.pcmconsole.services.system.UserFolders;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OperationsParserTest {
    private static Operations parse(String text) throws ConfigException {
        return new ConfigParser(List.of(), UserFolders.of("Linux", Path.of("home"), Map.of()))
                .parse("connections: []\n" + text, Path.of("c.yaml"))
                .operations();
    }

    @Test
    void whatIsNotWrittenKeepsItsDefault() throws ConfigException {
        Operations parsed = parse("""
                alerts:
                  webhook: https://hooks.example.org/a?key=sesame
                  rules: {gpuHot: {threshold: 80°C}, taskPending: {for: 2d}, nodeDown: off}
                history: {maxSize: 1Gi}
                wall: {boards: [GPUs, federation], screens: {2: [serving]}, tenant: lab}
                """);

        assertThat(parsed.rules().of(AlertRule.GPU_HOT))
                .isEqualTo(new Thresholds.Tuning(true, 80, Duration.ofMinutes(2)));
        assertThat(parsed.rules().of(AlertRule.TASK_PENDING).time()).isEqualTo(Duration.ofDays(2));
        assertThat(parsed.rules().of(AlertRule.NODE_DOWN).enabled()).isFalse();
        assertThat(parsed.retention()).isEqualTo(new Operations.Retention(Duration.ofDays(30), 1L << 30));
        assertThat(List.of(parsed.wall().boardsOn(1), parsed.wall().boardsOn(2)))
                .containsExactly(List.of(Board.GPUS, Board.FEDERATION), List.of(Board.SERVING));
        assertThat(parsed.notifies()).isFalse();
        assertThat(parsed.toString()).doesNotContain("sesame");
        assertThat(parse("alerts:\nwall:")).isEqualTo(Operations.DEFAULT);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            alerts: {rules: {gpuhott: off}} | gpuHot
            alerts: {rules: {nodeDown: {threshold: 3}}} | config.unknownKey
            alerts: {rules: {gpuHot: {threshold: warm}}} | alerts.config.number
            alerts: {rules: {gpuHot: {for: 5}}} | alerts.config.time
            alerts: {webhook: 'ftp://sesame'} | alerts.config.webhook
            alerts: {webhook: 'https://me:sesame@example.org'} | alerts.config.webhook
            notify: true | webhook
            history: {maxSize: 100} | alerts.config.number
            wall: {boards: [gpu]} | gpus
            wall: {boards: []} | config.needsList
            wall: {period: 1s} | alerts.config.time
            wall: {screens: {0: [gpus]}} | config.notCount
            """)
    void aMistakeIsNamed(String text, String part) {
        assertThat(catchThrowableOfType(ConfigException.class, () -> parse(text))
                        .reason()
                        .toString())
                .contains(part, "c.yaml, 2")
                .doesNotContain("sesame");
    }
}
