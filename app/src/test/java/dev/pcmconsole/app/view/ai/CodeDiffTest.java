package dev.pcmconsole.app.view.ai;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class CodeDiffTest {
    @Test
    void aChangedLineIsItsOldFormAndThenItsNew() {
        CodeDiff diff = CodeDiff.between("a\nb = 1\nc\n", "a\nb = 2\nc\nd\n");

        assertThat(diff.lines()).containsSubsequence(" a", "-b = 1", "+b = 2", " c", "+d");
        assertThat(List.of(diff.added(), diff.removed())).containsExactly(2L, 1L);
    }

    @Test
    void lineEndingsAreNoDifferenceButAMissingLastOneIs() {
        assertThat(CodeDiff.between("a\r\nb\r\n", "a\nb\n").lines()).isEmpty();
        assertThat(CodeDiff.between("a\n", "a").removed()).isEqualTo(1);
    }
}
