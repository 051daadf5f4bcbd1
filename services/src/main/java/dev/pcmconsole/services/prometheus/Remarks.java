package dev.pcmconsole.services.prometheus;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.source.Skipped;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What the replies of one round say beside their series. Several queries often bring the same warning. */
record Remarks(Set<String> warnings, Set<String> infos, Skipped skipped) {
    private static final int MOST = 10;

    Remarks() {
        this(new LinkedHashSet<>(), new LinkedHashSet<>(), new Skipped("result"));
    }

    static void keep(Set<String> remarks, String text) {
        if (remarks.size() < MOST) {
            remarks.add(Masking.excerpt(text));
        }
    }

    List<Message> problems() {
        return Stream.concat(
                        warnings.stream().map(text -> Message.of("prometheus.warning", text)),
                        skipped.problem().stream())
                .toList();
    }

    List<Message> notes() {
        return infos.stream().map(text -> Message.of("prometheus.info", text)).toList();
    }
}
