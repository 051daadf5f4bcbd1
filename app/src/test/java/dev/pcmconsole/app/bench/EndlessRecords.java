package dev.pcmconsole.app.bench;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.faults.EndlessList;
import dev.pcmconsole.services.faults.EndlessRun;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.text.Texts;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Lets each kind of list go on for ever, with the product's limits on size and its heap. The servers share that heap. */
final class EndlessRecords {
    private EndlessRecords() {}

    /** The property {@code bench.lists} may pick some by a pattern. Running out of memory anywhere ends the JVM. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        if (arguments.length > 0) {
            System.exit(Jvm.of(List.of("-XX:+ExitOnOutOfMemoryError"), EndlessRecords.class)
                    .inheritIO()
                    .start()
                    .waitFor());
        }
        Bench.run(folder -> {
            Texts texts = new Texts(Locale.ENGLISH, Clock.systemUTC());
            try (EndlessRun run = new EndlessRun(folder, Duration.ofMinutes(20))) {
                for (EndlessList list : EndlessList.values()) {
                    if (list.name().matches(System.getProperty("bench.lists", ".*"))) {
                        double before = Gauges.cpuMillis();
                        Message refusal = run.refusalOf(list, ReplyLimits.RECORDS);
                        Bench.row(
                                "An endless list: " + list,
                                Readings.of("s of CPU", (Gauges.cpuMillis() - before) / 1e3),
                                texts.get(refusal),
                                "refused, and the last rows kept",
                                true);
                    }
                }
            }
        });
    }
}
