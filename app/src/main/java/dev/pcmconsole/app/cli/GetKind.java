package dev.pcmconsole.app.cli;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.services.text.Texts;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** What {@code get} can print: a kind of row of the fleet, or the events of the history. */
record GetKind(@Nullable RowKind rows) {
    private static final List<String> WORDS = Stream.concat(
                    Stream.of(RowKind.values()).map(Names::of), Stream.of("events"))
            .toList();

    /** For the help. */
    static final class Words implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return WORDS.iterator();
        }
    }

    static CommandLine.ITypeConverter<GetKind> converter(Texts texts) {

        return word -> new GetKind(
                Choices.find(RowKind.class, Choices.oneOf(WORDS, word, texts)).orElse(null));
    }
}
