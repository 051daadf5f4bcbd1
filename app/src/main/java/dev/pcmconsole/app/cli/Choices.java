package dev.pcmconsole.app.cli;

import dev.pcmconsole.app.kit.text.Texts;
import dev.pcmconsole.app.kit.ui.ViewId;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads an argument that is one of a few words, in any letter case. */
final class Choices {
    private Choices() {}

    static <E extends Enum<E>> Optional<E> find(Class<E> type, String word) {
        return Arrays.stream(type.getEnumConstants())
                .filter(constant -> constant.name().equalsIgnoreCase(word))
                .findFirst();
    }

    static <E extends Enum<E>> ITypeConverter<E> converter(Class<E> type, Texts texts) {
        List<String> words =
                Arrays.stream(type.getEnumConstants()).map(Names::of).toList();
        return word -> find(type, word).orElseThrow(() -> new TypeConversionException(texts.get(unknown(word, words))));
    }

    /** For the help. */
    static final class Views implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Stream.of(ViewId.values()).map(Names::of).iterator();
        }
    }

    static Message unknown(String word, Collection<String> known) {
        String all = String.join(", ", known);
        return Names.closest(word, known)
                .filter(meant -> word.length() > 2)
                .map(meant -> Message.of("cli.misspelt", word, meant, all))
                .orElseGet(() -> Message.of("cli.unknownWord", word, all));
    }
}
