package dev.pcmconsole.services.trace;

/** The least and the greatest of some counts. */
final class Range {
    private long least = Long.MAX_VALUE;
    private long greatest = Long.MIN_VALUE;

    void add(long count) {
        least = Math.min(least, count);
        greatest = Math.max(greatest, count);
    }

    boolean isEmpty() {
        return least > greatest;
    }

    @Override
    public String toString() {
        return least == greatest ? Long.toString(least) : least + ".." + greatest;
    }
}
