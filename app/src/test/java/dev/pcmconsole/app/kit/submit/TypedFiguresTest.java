package dev.pcmconsole.app.kit.submit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Assignments;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypedFiguresTest {
    @ParameterizedTest
    @CsvSource({
        "90m, 5400",
        "1h30m, 5400",
        "1-12:00:00, 129600",
        "100:00:01, 360001",
        "90,",
        "1:30,",
        "0:00:00,",
        "0:61:00,",
        "99999d,",
        "-1h,"
    })
    void readsOnlyTimesThatHaveOneMeaning(String text, Long seconds) {
        assertThat(TypedFigures.time(text)).isEqualTo(seconds == null ? null : Duration.ofSeconds(seconds));
    }

    @Test
    void namesABadVariableWithoutQuotingItsValue() {
        assertThat(TypedFigures.environment("A=b=c\n\n EMPTY =\r\n"))
                .isEqualTo(new Assignments(Map.of("A", "b=c", "EMPTY", ""), null));
        assertThat(TypedFigures.environment("A=1\nexport KEY=hunter2").problem())
                .isEqualTo(Message.of("submit.badLine", 2));
        assertThat(TypedFigures.environment("A=1\nA=2").problem()).isEqualTo(Message.of("submit.repeatedName", "A"));
    }
}
