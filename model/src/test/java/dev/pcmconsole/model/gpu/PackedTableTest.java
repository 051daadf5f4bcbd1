package dev.pcmconsole.model.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class PackedTableTest {
    @Property(seed = "7")
    void everyValueComesBack(
            @ForAll short[] any,
            @ForAll @IntRange(min = 1, max = 6) int columns,
            @ForAll @IntRange(min = 1, max = 300) int step) {
        short[] values = Arrays.copyOf(any, any.length / columns * columns);
        for (int i = 0; i < values.length; i++) {
            values[i] = values[i] % 7 == 3 ? PackedTable.MISSING : (short) (values[i] / step * step);
        }

        long[] packed = PackedTable.pack(values, columns);

        for (int i = 0; i < values.length; i++) {
            assertThat(PackedTable.get(packed, i / columns, i % columns)).isEqualTo(values[i]);
        }
    }

    @Test
    void wholePercentsTakeSevenBitsAndAMissingColumnNone() {
        short[] values = new short[2 * 640];
        for (int row = 0; row < 640; row++) {
            values[2 * row] = (short) (row % 101 * 100);
            values[2 * row + 1] = PackedTable.MISSING;
        }

        assertThat(PackedTable.pack(values, 2)).hasSize(2 + 70);
    }
}
