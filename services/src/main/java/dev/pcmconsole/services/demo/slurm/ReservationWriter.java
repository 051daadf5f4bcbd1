package dev.pcmconsole.services.demo.slurm;

import dev.pcmconsole.services.demo.net.JsonOut;
import dev.pcmconsole.services.demo.plan.Pool;
import dev.pcmconsole.services.demo.plan.Protocol;
import dev.pcmconsole.services.demo.plan.Tenant;
import dev.pcmconsole.services.demo.world.SiteView;
import java.util.List;
import java.util.stream.IntStream;

/** Writes a site's reservations. They always lie some days ahead, so the demo's scheduler need not heed them. */
record ReservationWriter(JsonOut out, Dialect dialect, SiteView site) {
    private static final long HOUR = 3600;
    private static final long DAY = 24 * HOUR;

    void write() {
        out.array("reservations", () -> {
            if (site.plan().on(Protocol.SLURM_25)) {
                Pool cards = site.plan().gpuQueue().pool();
                write("driver-upgrade", cards, cards.count(), 3 * DAY + 7 * HOUR, 10 * HOUR, "");
                write("workshop", site.plan().pools().get(0), 6, 4 * DAY + 9 * HOUR, 2 * DAY, Tenant.GENOMICS.name());
            }
        });
    }

    /** One that is for no account is for maintenance. */
    private void write(String name, Pool pool, int nodes, long afterMidnight, long seconds, String account) {
        long start = site.time() / DAY * DAY + afterMidnight;
        out.object(() -> {
            out.put("name", name)
                    .put("node_count", nodes)
                    .put(
                            "node_list",
                            Notation.hosts(
                                    pool, IntStream.range(0, nodes).boxed().toList()))
                    .put("tres", "cpu=" + nodes * pool.cpus())
                    .put("accounts", account)
                    .put("users", account.isEmpty() ? "root" : "")
                    .strings("flags", account.isEmpty() ? List.of("MAINT", "SPEC_NODES") : List.of("SPEC_NODES"));
            dialect.number(out, "start_time", start);
            dialect.number(out, "end_time", start + seconds);
        });
    }
}
