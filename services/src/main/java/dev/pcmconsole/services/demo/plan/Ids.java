package dev.pcmconsole.services.demo.plan;

/** Ids of 19 digits like the coordinator's, which a client that reads them through a double would corrupt. */
public final class Ids {
    private Ids() {}

    public static long tenant(int index) {
        return 1_702_318_446_120_538_113L + index * 41_943_040_002L;
    }

    public static long site(int index) {
        return 1_764_209_115_873_402_881L + index * 83_886_080_006L;
    }

    /** The id of a node, queue, label or report within a site. */
    public static long part(int site, int index) {
        return 1_791_550_372_004_118_529L + site * 1_000_000L + index;
    }

    public static long task(int site, long job) {
        return 1_868_420_731_000_000_001L + site * 10_000_000_000L + job;
    }

    /** The id of the n-th record that a client created. */
    public static long created(long n) {
        return 1_903_774_260_519_833_601L + n * 4_194_306L;
    }
}
