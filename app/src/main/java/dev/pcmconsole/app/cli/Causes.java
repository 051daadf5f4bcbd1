package dev.pcmconsole.app.cli;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.secret.Masking;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads a failure's chain of causes. */
final class Causes {
    private static final int DEEPEST = 16;

    private Causes() {}

    static List<Throwable> of(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(DEEPEST)
                .toList();
    }

    /** What could not be loaded or linked, if that is among the causes. */
    static Optional<Message> linkage(Throwable failure) {
        return of(failure).stream()
                .filter(LinkageError.class::isInstance)
                .findFirst()
                .map(error ->
                        Message.of("cli.linkage", error.getClass().getSimpleName(), Masking.excerpt(deepest(error))));
    }

    /** The first line of what the innermost cause says. */
    static String deepest(Throwable failure) {
        List<Throwable> chain = of(failure);
        Throwable cause = chain.get(chain.size() - 1);
        return Stream.ofNullable(cause.getMessage())
                .flatMap(String::lines)
                .findFirst()
                .orElse(cause.getClass().getSimpleName());
    }
}
