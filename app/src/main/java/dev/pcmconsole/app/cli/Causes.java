package dev.pcmconsole.app.cli;

import java.util.List;
import java.util.Objects;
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
