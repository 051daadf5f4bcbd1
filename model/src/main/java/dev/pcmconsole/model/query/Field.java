package dev.pcmconsole.model.query;

import dev.pcmconsole.model.Names;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A named value of a row: a JSON field, a CSV column, a word of the filter and a sort key, all at once. */
public sealed interface Field<R> {
    String name();

    /** The value as a program would read it, or null if it is unknown. */
    @Nullable
    String plain(R row);

    /** Whether the value, or any one of a list of them, passes a test. */
    default boolean anyText(R row, Predicate<String> test) {
        String value = plain(row);
        return value != null && test.test(value);
    }

    /** Unknown values come last in both directions. */
    Comparator<R> order(boolean descending);

    private static <R, V> Comparator<R> by(Function<R, V> value, Comparator<V> order, boolean descending) {
        return Comparator.comparing(value, Comparator.nullsLast(descending ? order.reversed() : order));
    }

    record Text<R>(String name, Function<R, @Nullable String> value) implements Field<R> {
        @Override
        public @Nullable String plain(R row) {
            return value.apply(row);
        }

        @Override
        public Comparator<R> order(boolean descending) {
            return by(value, Names::compare, descending);
        }
    }

    /** One of a fixed set of words, sorted in the order in which they are declared. */
    record Choice<R, E extends Enum<E>>(String name, Class<E> type, Function<R, E> value) implements Field<R> {
        @Override
        public String plain(R row) {
            return Names.of(value.apply(row));
        }

        @Override
        public Comparator<R> order(boolean descending) {
            return by(value, Comparator.<E>naturalOrder(), descending);
        }
    }

    record Flag<R>(String name, Predicate<R> value) implements Field<R> {
        @Override
        public String plain(R row) {
            return String.valueOf(value.test(row));
        }

        @Override
        public Comparator<R> order(boolean descending) {
            return by(value::test, Boolean::compare, descending);
        }
    }

    /** Yes or no, where a source may not tell. */
    record OptionalFlag<R>(String name, Function<R, @Nullable Boolean> value) implements Field<R> {
        @Override
        public @Nullable String plain(R row) {
            Boolean flag = value.apply(row);
            return flag == null ? null : flag.toString();
        }

        @Override
        public Comparator<R> order(boolean descending) {
            return by(value, Boolean::compare, descending);
        }
    }

    record Quantity<R>(String name, Unit unit, Function<R, @Nullable Number> value) implements Field<R> {
        @Override
        public @Nullable String plain(R row) {
            Number number = value.apply(row);
            if (number instanceof Double fraction) {
                return BigDecimal.valueOf(fraction)
                        .setScale(3, RoundingMode.HALF_UP)
                        .stripTrailingZeros()
                        .toPlainString();
            }
            return number == null ? null : number.toString();
        }

        @Override
        public Comparator<R> order(boolean descending) {
            return by(value, Comparator.comparingDouble(Number::doubleValue), descending);
        }
    }

    record Time<R>(String name, Function<R, @Nullable Instant> value) implements Field<R> {
        @Override
        public @Nullable String plain(R row) {
            Instant time = value.apply(row);
            return time == null ? null : time.truncatedTo(ChronoUnit.SECONDS).toString();
        }

        @Override
        public Comparator<R> order(boolean descending) {
            return by(value, Comparator.<Instant>naturalOrder(), descending);
        }
    }

    /** A list of texts. */
    record Many<R>(String name, Function<R, List<String>> value) implements Field<R> {
        @Override
        public @Nullable String plain(R row) {
            return Names.blankToNull(String.join(", ", value.apply(row)));
        }

        @Override
        public boolean anyText(R row, Predicate<String> test) {
            List<String> items = value.apply(row);
            for (int i = 0; i < items.size(); i++) {
                if (test.test(items.get(i))) {
                    return true;
                }
            }
            return false;
        }

        @Override
        public Comparator<R> order(boolean descending) {
            return by(row -> value.apply(row).stream().findFirst().orElse(null), Names::compare, descending);
        }
    }

    /** A list of records with fields of their own. Where only text fits, each is shown by its label. */
    record Parts<R, P>(String name, Function<R, List<P>> value, List<Field<P>> fields, Function<P, String> label)
            implements Field<R> {
        private Many<R> labels() {
            return new Many<>(name, row -> value.apply(row).stream().map(label).toList());
        }

        @Override
        public @Nullable String plain(R row) {
            return labels().plain(row);
        }

        @Override
        public boolean anyText(R row, Predicate<String> test) {
            return labels().anyText(row, test);
        }

        @Override
        public Comparator<R> order(boolean descending) {
            return labels().order(descending);
        }
    }
}
