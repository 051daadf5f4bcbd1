package dev.pcmconsole.app.kit.chart;

import dev.pcmconsole.model.gpu.Series;
import java.util.Arrays;

/**
 * Draws antialiased lines straight into pixels, since stroking paths is what makes charts slow. Each narrow column
 * keeps the lowest and highest point that the line reaches in it, so no spike is lost however many samples share it.
 */
final class LineRaster {
    /** Columns to a pixel. Coverage is exact vertically, and averaged over these horizontally. */
    private static final int FINE = 2;
    /** The bits of each channel that are left after a shift by one. */
    private static final int HALVED = 0x7F7F7F7F;

    private final int[] pixels;
    private final int width;
    private final int height;
    private final float[] low;
    private final float[] high;
    private final float[] top;
    private final float[] bottom;

    /** The ranges that map onto the raster. Value zero lies {@code inset} pixels above its lower edge. */
    record Window(long fromMillis, long toMillis, double maximum, double inset) {}

    /** The pixels are premultiplied ARGB, row by row. */
    LineRaster(int[] pixels, int width, int height) {
        this.width = width;
        this.height = height;
        this.pixels = pixels;
        low = new float[width * FINE];
        high = new float[width * FINE];
        top = new float[width * FINE];
        bottom = new float[width * FINE];
    }

    void draw(Series series, Window window, int opaqueArgb, double thickness) {
        trace(series, window);
        thicken(thickness / 2);
        for (int x = 0; x < width; x++) {
            paintColumn(x, opaqueArgb);
        }
    }

    private void trace(Series series, Window window) {
        Arrays.fill(low, Float.POSITIVE_INFINITY);
        Arrays.fill(high, Float.NEGATIVE_INFINITY);
        double perMilli = (low.length - 1.0) / Math.max(1, window.toMillis() - window.fromMillis());
        double perValue = (height - 2 * window.inset()) / window.maximum();
        double lastX = 0;
        double lastY = Double.NaN;
        for (int i = 0; i < series.size(); i++) {
            double x = (series.millis(i) - window.fromMillis()) * perMilli;
            double y = height - window.inset() - series.value(i) * perValue;
            if (!Double.isNaN(y)) {
                reach(floor(x), y);
                if (!Double.isNaN(lastY)) {
                    cross(lastX, lastY, x, y);
                }
            }
            lastX = x;
            lastY = y;
        }
    }

    /** Where a segment passes from one column to the next, that point belongs to both. */
    private void cross(double fromX, double fromY, double toX, double toY) {
        int last = Math.min(low.length, floor(toX));
        for (int edge = Math.max(0, floor(fromX) + 1); edge <= last; edge++) {
            double y = fromY + (toY - fromY) * (edge - fromX) / (toX - fromX);
            reach(edge - 1, y);
            reach(edge, y);
        }
    }

    private void reach(int column, double y) {
        if (column >= 0 && column < low.length) {
            low[column] = min(low[column], (float) y);
            high[column] = max(high[column], (float) y);
        }
    }

    /** Sweeps a disc along the line, so that steep parts are as thick as flat ones. */
    private void thicken(double radius) {
        Arrays.fill(top, Float.POSITIVE_INFINITY);
        Arrays.fill(bottom, Float.NEGATIVE_INFINITY);
        int spread = (int) (radius * FINE - 0.25);
        for (int shift = -spread; shift <= spread; shift++) {
            double across = (double) shift / FINE;
            float rise = (float) Math.sqrt(radius * radius - across * across);
            int end = Math.min(low.length, low.length - shift);
            for (int column = Math.max(0, -shift); column < end; column++) {
                top[column] = min(top[column], low[column + shift] - rise);
                bottom[column] = max(bottom[column], high[column + shift] + rise);
            }
        }
    }

    /** Only the ends of a column are blended. Between them both of its halves are covered. */
    private void paintColumn(int x, int colour) {
        int left = x * FINE;
        int right = left + 1;
        int first = (int) max(0, min(top[left], top[right]));
        int end = ceilingWithin(max(bottom[left], bottom[right]));
        if (first >= end) {
            return;
        }
        int solidFrom = Math.min(end, ceilingWithin(max(top[left], top[right])));
        int solidTo = Math.max(solidFrom, (int) min(height, min(bottom[left], bottom[right])));
        boolean overlap = max(top[left], top[right]) <= min(bottom[left], bottom[right]);
        blendRun(x, first, solidFrom, colour, overlap);
        int[] target = pixels;
        for (int step = width, at = solidFrom * step + x, stop = solidTo * step; at < stop; at += step) {
            target[at] = colour;
        }
        blendRun(x, solidTo, end, colour, overlap);
    }

    /** Where the halves overlap, a run beside their overlap has edges only in its end pixels, and is half covered between. */
    private void blendRun(int x, int from, int to, int colour, boolean overlap) {
        if (!overlap || to - from <= 2) {
            for (int y = from; y < to; y++) {
                blendPixel(x, y, colour);
            }
            return;
        }
        blendPixel(x, from, colour);
        int[] target = pixels;
        int half = (colour >>> 1) & HALVED;
        for (int step = width, at = (from + 1) * step + x, stop = (to - 1) * step; at < stop; at += step) {
            target[at] = half + ((target[at] >>> 1) & HALVED);
        }
        blendPixel(x, to - 1, colour);
    }

    private void blendPixel(int x, int y, int colour) {
        int left = x * FINE;
        float cover = cover(top[left] - y, bottom[left] - y) + cover(top[left + 1] - y, bottom[left + 1] - y);
        pixels[y * width + x] = blend(pixels[y * width + x], colour, (int) (cover * 256 / FINE));
    }

    private int ceilingWithin(float y) {
        return y <= 0 ? 0 : y >= height ? height : -floor(-y);
    }

    /** How much of the pixel from 0 to 1 lies between two heights. */
    private static float cover(float from, float to) {
        return max(0, min(1, to) - max(0, from));
    }

    /** Two channels at a time; {@code share} is out of 256. */
    private static int blend(int under, int over, int share) {
        int rest = 256 - share;
        int redBlue = ((over & 0xFF00FF) * share + (under & 0xFF00FF) * rest) >>> 8;
        int alphaGreen = ((over >>> 8) & 0xFF00FF) * share + ((under >>> 8) & 0xFF00FF) * rest;
        return (redBlue & 0xFF00FF) | (alphaGreen & 0xFF00FF00);
    }

    // Math's min, max and floor also handle NaN and -0, which makes them several times slower without the optimising
    // compiler.

    private static float min(float a, float b) {
        return a < b ? a : b;
    }

    private static float max(float a, float b) {
        return a > b ? a : b;
    }

    private static int floor(double value) {
        int whole = (int) value;
        return value < whole && whole != Integer.MIN_VALUE ? whole - 1 : whole;
    }
}
