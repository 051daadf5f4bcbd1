package dev.pcmconsole.services.demo.prometheus;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.pcmconsole.services.demo.net.JsonOut;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;

/** Writes a query's result. Points are put together as text, since a backfill has millions of them. */
final class ResultWriter {
    private final JsonOut out;
    private final List<String> openings;

    ResultWriter(JsonOut out, Steps grid) {
        this.out = out;
        openings = IntStream.range(0, grid.steps())
                .mapToObj(i -> "["
                        + BigDecimal.valueOf(grid.millis(i), 3)
                                .stripTrailingZeros()
                                .toPlainString() + ",\"")
                .toList();
    }

    void scalar(double value) {
        out.put("resultType", "scalar")
                .putRaw("result", point(new StringBuilder(), 0, value).toString());
    }

    void vector(List<Series> result) {
        out.put("resultType", "vector").objects("result", result, series -> {
            out.putRaw("metric", series.labels().json(series.name()));
            out.putRaw("value", point(new StringBuilder(), 0, series.at(0)).toString());
        });
    }

    void matrix(List<Series> result) {
        out.put("resultType", "matrix").objects("result", result, series -> {
            StringBuilder points = new StringBuilder(20 * openings.size());
            for (int i = 0; i < openings.size(); i++) {
                if (series.has(i)) {
                    point(points.append(points.isEmpty() ? '[' : ','), i, series.at(i));
                }
            }
            out.putRaw("metric", series.labels().json(series.name()));
            out.putRaw("values", points.append(']').toString());
        });
    }

    private StringBuilder point(StringBuilder text, int step, double value) {
        text.append(openings.get(step));
        if (Double.isInfinite(value)) {
            text.append(value > 0 ? "+Inf" : "-Inf");
        } else if (value == Math.rint(value) && Math.abs(value) < 1e18) {
            text.append((long) value);
        } else {
            text.append(NumberOutput.toString(value, true));
        }
        return text.append("\"]");
    }
}
