package dev.pcmconsole.model.gpu;

import java.util.Arrays;

/**
 * A table of 16-bit values, kept without loss in the bits that each column needs. Cards report whole percents and
 * degrees within a narrow range, and many report no PCIe traffic at all.
 */
final class PackedTable {
    static final short MISSING = Short.MIN_VALUE;

    /** A value is kept as its number of steps above the column's least, plus one. Zero stands for a missing one. */
    private record Scale(int least, int step, int bits) {}

    private PackedTable() {}

    /** {@code values} are row by row. The result has a word that describes each column, and then their bits. */
    static long[] pack(short[] values, int columns) {
        int rows = values.length / columns;
        Scale[] scales = new Scale[columns];
        Arrays.setAll(scales, column -> scaleOf(values, column, columns));
        long bits = (long) rows * Arrays.stream(scales).mapToInt(Scale::bits).sum();
        long[] words = new long[columns + (int) ((bits + Long.SIZE - 1) / Long.SIZE)];
        long at = (long) columns * Long.SIZE;
        for (int column = 0; column < columns; column++) {
            Scale scale = scales[column];
            // From the high bits down: where the column starts, its width, its step and its least value.
            words[column] = at << 37 | (long) scale.bits() << 32 | (long) scale.step() << 16 | (scale.least() & 0xFFFF);
            for (int row = 0; row < rows; row++, at += scale.bits()) {
                short value = values[row * columns + column];
                if (value != MISSING) {
                    write(words, at, scale.bits(), (value - scale.least()) / scale.step() + 1);
                }
            }
        }
        return words;
    }

    static short get(long[] words, int row, int column) {
        long head = words[column];
        int bits = (int) (head >>> 32) & 0x1F;
        int code = bits == 0 ? 0 : read(words, (head >>> 37) + (long) row * bits, bits);
        return code == 0 ? MISSING : (short) ((short) head + (code - 1) * ((int) head >>> 16));
    }

    private static Scale scaleOf(short[] values, int column, int columns) {
        int least = Integer.MAX_VALUE;
        int most = Integer.MIN_VALUE;
        int step = 0;
        for (int i = column; i < values.length; i += columns) {
            if (values[i] != MISSING) {
                step = most < least ? 0 : commonDivisor(step, Math.abs(values[i] - least));
                least = Math.min(least, values[i]);
                most = Math.max(most, values[i]);
            }
        }
        step = Math.max(1, step);
        return most < least
                ? new Scale(0, 1, 0)
                : new Scale(least, step, Integer.SIZE - Integer.numberOfLeadingZeros((most - least) / step + 1));
    }

    private static int commonDivisor(int a, int b) {
        return b == 0 ? a : commonDivisor(b, a % b);
    }

    private static void write(long[] words, long at, int bits, long code) {
        int word = (int) (at >>> 6);
        int shift = (int) at & 63;
        words[word] |= code << shift;
        if (shift + bits > Long.SIZE) {
            words[word + 1] |= code >>> (Long.SIZE - shift);
        }
    }

    private static int read(long[] words, long at, int bits) {
        int word = (int) (at >>> 6);
        int shift = (int) at & 63;
        long code = words[word] >>> shift;
        if (shift + bits > Long.SIZE) {
            code |= words[word + 1] << (Long.SIZE - shift);
        }
        return (int) code & ((1 << bits) - 1);
    }
}
