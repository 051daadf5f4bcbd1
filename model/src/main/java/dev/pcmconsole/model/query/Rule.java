package dev.pcmconsole.model.query;

import java.util.List;
import java.util.function.Predicate;

/** A word of the filter with its own way of matching. It takes the place of a field of the same name. */
public interface Rule<R> {
    /** {@code values} are what follows the colon, split at its commas. */
    Predicate<R> matcher(List<String> values) throws FilterException;
}
