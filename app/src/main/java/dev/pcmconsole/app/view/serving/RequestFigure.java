package dev.pcmconsole.app.view.serving;

import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.model.serving.ServingMetrics;
import org.jspecify.annotations.Nullable;

/** The figures of a serving job that have a chart. */
enum RequestFigure {
    REQUESTS("field.requestsPerSecond", Unit.RATE),
    ERRORS("field.errorPercent", Unit.FINE_PERCENT),
    LATENCY("field.latencyP95Seconds", Unit.LATENCY),
    MEAN_LATENCY("field.latencyMeanSeconds", Unit.LATENCY),
    FIRST_TOKEN("field.firstTokenP95Seconds", Unit.LATENCY),
    TOKENS("field.tokensPerSecond", Unit.RATE),
    WAITING("field.waitingRequests", Unit.COUNT),
    CACHE("field.cachePercent", Unit.PERCENT);

    final String title;
    final Unit unit;

    RequestFigure(String title, Unit unit) {
        this.title = title;
        this.unit = unit;
    }

    @Nullable
    Double of(ServingMetrics metrics) {
        return switch (this) {
            case REQUESTS -> metrics.requestsPerSecond();
            case ERRORS -> metrics.errorPercent();
            case LATENCY -> metrics.latencyP95Seconds();
            case MEAN_LATENCY -> metrics.latencyMeanSeconds();
            case FIRST_TOKEN -> metrics.firstTokenP95Seconds();
            case TOKENS -> metrics.tokensPerSecond();
            case WAITING -> metrics.waitingRequests();
            case CACHE -> metrics.cachePercent();
        };
    }
}
