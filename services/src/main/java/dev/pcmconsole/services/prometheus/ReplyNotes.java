package dev.pcmconsole.services.prometheus;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.source.Skipped;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What the replies to some queries say beside their series. Several queries often bring the same warning. */
record ReplyNotes(Set<Message> warnings, Set<Message> infos, Skipped skipped) {
    private static final int MOST = 10;

    ReplyNotes() {
        this(new LinkedHashSet<>(), new LinkedHashSet<>(), new Skipped("result"));
    }

    void warn(String text) {
        // Some releases warn of a rate over a name without "_total", which is how TGI and Triton name their counters.
        if (!text.contains("metric might not be a counter")) {
            keep(warnings, Message.of("prometheus.warning", Masking.excerpt(text)));
        }
    }

    void inform(String text) {
        keep(infos, Message.of("prometheus.info", Masking.excerpt(text)));
    }

    /** VictoriaMetrics sets a flag where Prometheus would send a warning. */
    void markPartial() {
        keep(warnings, Message.of("prometheus.partial"));
    }

    List<Message> problems() {
        return Stream.concat(warnings.stream(), skipped.problem().stream()).toList();
    }

    private static void keep(Set<Message> replyNotes, Message remark) {
        if (replyNotes.size() < MOST) {
            replyNotes.add(remark);
        }
    }
}
