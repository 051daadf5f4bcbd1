package dev.pcmconsole.app.shell;

import dev.pcmconsole.app.kit.detail.Detail;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.insight.Coverage;
import dev.pcmconsole.services.text.Texts;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the status bar and its list say of the sources. */
final class SourceWords {
    private SourceWords() {}

    /**
     * One chip for each source, those in trouble first. Sources beyond the first {@code most}, and healthy ones that were only
     * found through a coordinator, share one chip with their count.
     */
    static List<Shown> chips(List<SourceStatus> sources, int most, Texts texts) {
        List<SourceStatus> named = troubleFirst(sources).stream()
                .filter(source -> !source.followed() || !source.messages().isEmpty())
                .limit(most)
                .toList();
        List<Shown> chips = new ArrayList<>(
                named.stream().map(source -> chip(source, texts)).toList());
        List<SourceStatus> rest =
                sources.stream().filter(source -> !named.contains(source)).toList();
        if (!rest.isEmpty()) {
            long good = rest.stream()
                    .filter(source -> source.state() == SourceState.OK)
                    .count();
            Mark mark = good == rest.size()
                    ? Mark.GOOD
                    : new Coverage(rest).troubled().isEmpty()
                            ? Mark.WAITING
                            : rest.stream().anyMatch(source -> source.state().failing() && !source.followed())
                                    ? Mark.BAD
                                    : Mark.WARNING;
            Instant oldest = rest.stream()
                    .map(SourceStatus::lastGood)
                    .filter(Objects::nonNull)
                    .min(Comparator.naturalOrder())
                    .orElse(null);
            chips.add(
                    good == rest.size()
                            ? Shown.marked(mark, texts.get("shell.moreSources", rest.size()))
                                    .withAside(texts.formats().age(oldest))
                            : Shown.marked(mark, texts.get("shell.moreSourcesOk", rest.size(), good)));
        }
        return chips;
    }

    static List<Detail.Line> lines(List<SourceStatus> sources, Texts texts) {
        List<Detail.Line> lines = new ArrayList<>();
        for (SourceStatus source : troubleFirst(sources)) {
            Shown state = Shown.marked(Mark.of(source.state()), texts.word(source.state()))
                    .withAside(source.lastGood() == null ? "" : texts.formats().ago(source.lastGood()));
            lines.add(new Detail.Line(Detail.Style.HEADING, Shown.text(source.name()), state));
            String server = Stream.of(source.address(), source.version())
                    .filter(Objects::nonNull)
                    .collect(Collectors.joining(" · "));
            lines.add(new Detail.Line(Detail.Style.FACT, Shown.text(source.type()), Shown.text(server)));
            Stream.concat(source.messages().stream(), source.notes().stream())
                    .forEach(message -> lines.add(
                            new Detail.Line(Detail.Style.FACT, Shown.NOTHING, Shown.text(texts.get(message)))));
        }
        return lines;
    }

    private static List<SourceStatus> troubleFirst(List<SourceStatus> sources) {
        return sources.stream()
                .sorted(Comparator.comparing(source -> source.messages().isEmpty()))
                .toList();
    }

    private static Shown chip(SourceStatus source, Texts texts) {
        String age = source.lastGood() == null ? "" : texts.formats().age(source.lastGood());
        String name = source.state() == SourceState.OK
                ? source.name()
                : texts.get("shell.sourceState", source.name(), texts.word(source.state()));
        return Shown.marked(Mark.of(source.state()), name).withAside(age);
    }
}
