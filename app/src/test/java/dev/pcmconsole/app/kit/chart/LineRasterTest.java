package dev.pcmconsole.app.kit.chart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.gpu.Series;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class LineRasterTest {
    private static final int WIDTH = 100;
    private static final int HEIGHT = 54;
    private static final int INK = 0xFF3366CC;

    private final int[] pixels = new int[WIDTH * HEIGHT];

    @Test
    void keepsOneSpikeAmongManySamplesAPixel() {
        draw(10_000, i -> i == 5_050 ? 100 : 0);
        assertThat(inkedColumns(3)).contains(50).hasSizeLessThanOrEqualTo(3);
        assertThat(inkedColumns(52)).hasSize(WIDTH);
    }

    @Test
    void leavesAGapEmptyAndDoesNotDropToZero() {
        draw(100, i -> i >= 40 && i < 60 ? Double.NaN : 50);
        assertThat(inkedColumns(27)).contains(38, 61).doesNotContain(42, 50, 57);
        assertThat(inkedColumns(51)).isEmpty();
    }

    @Test
    void showsASampleThatStandsAlone() {
        draw(100, i -> i == 30 ? 50 : Double.NaN);
        assertThat(inkedColumns(27)).contains(30);
    }

    @Test
    void smoothsASlopeWithValidPremultipliedPixels() {
        draw(2, i -> i * 100);
        assertThat(Arrays.stream(pixels).map(pixel -> pixel >>> 24).distinct().count())
                .isGreaterThan(3);
        assertThat(Arrays.stream(pixels)).allMatch(pixel -> (pixel & 0xFF) <= pixel >>> 24);
    }

    private void draw(int count, IntToDoubleFunction value) {
        Series series = new Series(
                LongStream.range(0, count).toArray(),
                IntStream.range(0, count).mapToDouble(value).toArray());
        new LineRaster(pixels, WIDTH, HEIGHT).draw(series, new LineRaster.Window(0, count - 1, 100, 2), INK, 1.5);
    }

    private List<Integer> inkedColumns(int row) {
        return IntStream.range(0, WIDTH)
                .filter(x -> pixels[row * WIDTH + x] != 0)
                .boxed()
                .toList();
    }
}
