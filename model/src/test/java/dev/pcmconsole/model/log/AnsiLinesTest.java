package dev.pcmconsole.model.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class AnsiLinesTest {
    private final AnsiLines lines = new AnsiLines(text -> text.replace("opensesame", "••••"));

    @Test
    void aColourRunsOnOverLinesUntilItIsReset() {
        assertThat(lines.add("a\u001B[1;32mb\nc\u001B[md\n"))
                .containsExactly(
                        new LogLine("ab", List.of(new LogLine.Span(1, 2, true)), false),
                        new LogLine(
                                "cd", List.of(new LogLine.Span(0, 2, true), new LogLine.Span(1, -1, false)), false));
    }

    @Test
    void aProgressBarLeavesOnlyItsLastState() {
        assertThat(lines.add("10%\r20%\r")).isEmpty();
        assertThat(lines.open()).contains(LogLine.plain("20%"));
        assertThat(lines.add("100%\r\n")).containsExactly(LogLine.plain("100%"));
    }

    @Test
    void titlesCursorMovesAndControlsAreDropped() {
        assertThat(lines.add("\u001B]0;title\u0007a\u001B[2K\u001B(Bb\u0000\tc\n"))
                .containsExactly(LogLine.plain("ab      c"));
    }

    @Test
    void aSecretInTwoPiecesIsMasked() {
        lines.add("key open");
        assertThat(lines.add("sesame\n")).containsExactly(LogLine.plain("key ••••"));
    }

    @Test
    void aLineWithNoEndIsBroken() {
        assertThat(lines.add("x".repeat(100_000)))
                .hasSize(12)
                .allMatch(line -> line.text().length() <= 2 * AnsiLines.LONGEST);
    }

    @Property(seed = "7", tries = 300)
    void whereThePiecesAreCutMakesNoDifference(
            @ForAll @Chars({'\u001B', '[', ']', '3', '1', ';', 'm', 'a', '\n', '\r', '\u0007'}) String text,
            @ForAll @IntRange(max = 60) int cut) {
        AnsiLines pieces = new AnsiLines(line -> line);
        int at = Math.min(cut, text.length());
        List<LogLine> joined = new ArrayList<>(pieces.add(text.substring(0, at)));
        joined.addAll(pieces.add(text.substring(at)));

        assertThat(joined).isEqualTo(new AnsiLines(line -> line).add(text));
    }
}
