package dev.pcmconsole.services.prometheus;

import dev.pcmconsole.model.Names;
import java.util.Map;

/**
 * One metric of an exporter.
 *
 * @param scale a value times this is in the figure's unit
 * @param detail a label that splits the metric of one card into several series, or empty
 * @param wanted what that label must contain
 */
record Gauge(Figure figure, String metric, double scale, String detail, String wanted) {
    Gauge(Figure figure, String metric, double scale) {
        this(figure, metric, scale, "", "");
    }

    Gauge(Figure figure, String metric) {
        this(figure, metric, 1);
    }

    Gauge by(String label, String part) {
        return new Gauge(figure, metric, scale, label, part);
    }

    Gauge after(String prefix) {
        return new Gauge(figure, prefix + metric, scale, detail, wanted);
    }

    String detailOf(Map<String, String> series) {
        return series.getOrDefault(detail, "");
    }

    boolean takes(Map<String, String> series) {
        return wanted.isEmpty() || Names.lower(detailOf(series)).contains(wanted);
    }
}
