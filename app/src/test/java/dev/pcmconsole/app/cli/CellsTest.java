package dev.pcmconsole.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CellsTest {
    @Test
    void chineseTakesTwoCellsAndAnAccentNone() {
        assertThat(Cells.width("a超算e\u0301")).isEqualTo(6);
    }

    @Test
    void clippingNeverOverflowsOrSplitsACharacter() {
        assertThat(Cells.clip("超算中心", 8)).isEqualTo("超算中心");
        assertThat(Cells.clip("超算中心", 6)).isEqualTo("超算…");
        assertThat(Cells.clip("🚀🚀🚀", 4)).isEqualTo("🚀…");
    }
}
