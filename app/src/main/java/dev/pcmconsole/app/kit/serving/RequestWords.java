package dev.pcmconsole.app.kit.serving;

import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.model.serving.Percentile;
import dev.pcmconsole.model.serving.ServingMetrics;
import dev.pcmconsole.model.serving.ServingVersion;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How the figures of a serving job's requests are shown. A figure that may be too low says so. */
public record RequestWords(Presenter show) {
    public Shown requests(ServingVersion version) {
        return figure(version.metrics().requestsPerSecond(), Unit.RATE, version.requestsAtLeast() ? "≥" : "");
    }

    public Shown errors(ServingMetrics metrics) {
        return show.quantity(metrics.errorPercent(), Unit.FINE_PERCENT);
    }

    public Shown percentile(@Nullable Percentile time) {
        return time == null ? Shown.text(null) : figure(time.seconds(), Unit.LATENCY, time.over() ? ">" : "");
    }

    public Shown tokens(ServingVersion version) {
        return figure(version.metrics().tokensPerSecond(), Unit.RATE, version.partlyMeasured() ? "≥" : "");
    }

    public Shown waiting(ServingVersion version) {
        return figure(version.metrics().waitingRequests(), Unit.COUNT, version.partlyMeasured() ? "≥" : "");
    }

    /** Every figure, by the key of its heading. */
    public Map<String, Shown> all(ServingVersion version) {
        ServingMetrics metrics = version.metrics();
        Map<String, Shown> all = new LinkedHashMap<>();
        all.put("field.requestsPerSecond", requests(version));
        all.put("field.errorPercent", errors(metrics));
        all.put("field.latencyP95Seconds", percentile(metrics.latencyP95()));
        all.put("field.latencyMeanSeconds", show.quantity(metrics.latencyMeanSeconds(), Unit.LATENCY));
        all.put("field.firstTokenP95Seconds", percentile(metrics.firstTokenP95()));
        all.put("field.tokensPerSecond", tokens(version));
        all.put("field.tokensPerGpuSecond", show.quantity(version.tokensPerGpuSecond(), Unit.RATE));
        all.put("field.waitingRequests", waiting(version));
        all.put(
                "field.runningRequests",
                figure(metrics.runningRequests(), Unit.COUNT, version.partlyMeasured() ? "≥" : ""));
        all.put("field.cachePercent", show.quantity(metrics.cachePercent(), Unit.PERCENT));
        return all;
    }

    /** The figures of one pod or model, in a line. */
    public Shown brief(ServingMetrics metrics) {
        String rate = show.quantity(metrics.requestsPerSecond(), Unit.RATE).text();
        return Shown.text(
                metrics.errorPercent() == null
                        ? show.texts().get("serving.requests.rate", rate)
                        : show.texts()
                                .get(
                                        "serving.requests.rateAndErrors",
                                        rate,
                                        errors(metrics).text()));
    }

    private Shown figure(@Nullable Double value, Unit unit, String sign) {
        Shown plain = show.quantity(value, unit);
        return value == null ? plain : Shown.text(sign + plain.text());
    }
}
