package dev.pcmconsole.app.cli;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.services.text.Texts;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** What {@code get} can print: a kind of row of the fleet, the events of the history, or hours of use. */
record GetKind(@Nullable RowKind rows, boolean usage) {
    private static final List<String> WORDS = Stream.concat(
                    Stream.of(RowKind.values()).map(Names::of), Stream.of("events", "usage"))
            .toList();

    /** For the help. */
    static final class Words implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return WORDS.iterator();
        }
    }

    static CommandLine.ITypeConverter<GetKind> converter(Texts texts) {

        return typed -> {
            String word = Choices.oneOf(WORDS, typed, texts);
            return new GetKind(Choices.find(RowKind.class, word).orElse(null), word.equalsIgnoreCase("usage"));
        };
    }
}
