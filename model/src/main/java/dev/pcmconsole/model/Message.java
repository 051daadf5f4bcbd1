package dev.pcmconsole.model;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Text for a person, still to be put into their language. The key's first word names its bundle. An argument is a
 * string, a number, a {@link Duration}, an {@link Instant} or another message.
 */
public record Message(String key, List<Object> arguments) {
    public Message {
        arguments = List.copyOf(arguments);
    }

    public static Message of(String key, Object... arguments) {
        return new Message(key, List.of(arguments));
    }

    /** Text that is the same in every language, such as a name or a server's own words. */
    public static Message verbatim(String text) {
        return of("common.verbatim", text);
    }

    /** This message with every string in it, however deep, passed through {@code edit}. */
    public Message mapText(UnaryOperator<String> edit) {
        return new Message(
                key, arguments.stream().map(argument -> edited(argument, edit)).toList());
    }

    private static Object edited(Object argument, UnaryOperator<String> edit) {
        if (argument instanceof Message inner) {
            return inner.mapText(edit);
        }
        return argument instanceof String text ? edit.apply(text) : argument;
    }
}
