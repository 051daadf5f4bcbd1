package dev.pcmconsole.app.kit.table.cell;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CellTextTest {
    @Test
    void aTextLosesItsEndOrItsMiddle() {
        assertThat(CellText.shortened("pretrain-0042", 6, false)).isEqualTo("pretra…");
        assertThat(CellText.shortened("pretrain-0042", 7, true)).isEqualTo("pret…042");
        assertThat(CellText.shortened("pretrain-0042", 0, true)).isEmpty();
    }

    @Test
    void aCharacterOfTwoHalvesIsKeptWholeOrLeftOut() {
        assertThat(CellText.shortened("😀😀😀😀", 3, false)).isEqualTo("😀…");
        assertThat(CellText.shortened("😀😀😀😀", 6, true)).isEqualTo("😀…😀");
    }
}
