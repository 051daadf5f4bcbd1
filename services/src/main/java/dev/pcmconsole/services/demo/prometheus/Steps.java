package dev.pcmconsole.services.demo.prometheus;

/** The moments at which a query is evaluated. */
record Steps(long startMillis, long stepMillis, int steps) {
    static final int SCRAPE_SECONDS = 5;

    long millis(int step) {
        return startMillis + step * stepMillis;
    }

    /** When the sample that is current at this step was scraped. */
    long scraped(int step) {
        return Math.floorDiv(millis(step), SCRAPE_SECONDS * 1000L) * SCRAPE_SECONDS;
    }
}
