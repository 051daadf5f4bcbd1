package dev.pcmconsole.services.demo.prometheus;

/** A request that Prometheus would refuse, or that lies outside the demo's part of PromQL. */
final class BadQuery extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final boolean whileRunning;

    BadQuery(String message) {
        this(message, false);
    }

    private BadQuery(String message, boolean whileRunning) {
        super(message);
        this.whileRunning = whileRunning;
    }

    static BadQuery duplicateSeries() {
        return new BadQuery("vector cannot contain metrics with the same labelset", true);
    }

    int status() {
        return whileRunning ? 422 : 400;
    }

    String type() {
        return whileRunning ? "execution" : "bad_data";
    }
}
