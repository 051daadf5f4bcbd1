package dev.pcmconsole.app.cli;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.services.text.Texts;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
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

    /** The word as it stands among the known ones. Any other is a mistake on the command line. */
    static String oneOf(List<String> known, String word, Texts texts) {
        if (!known.contains(Names.lower(word))) {
            throw new TypeConversionException(texts.get(unknown(word, known)));
        }
        return Names.lower(word);
    }

    static Message unknown(String word, Collection<String> known) {
        String all = String.join(", ", known);
        return Names.closest(word, known)
                .filter(meant -> word.length() > 2)
                .map(meant -> Message.of("cli.misspelt", word, meant, all))
                .orElseGet(() -> Message.of("cli.unknownWord", word, all));
    }
}
