package dev.pcmconsole.model.query;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.fleet.Fleet;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The filter language of every table and of the command line. */
public record Filter<R>(List<Clause<R>> clauses) implements Predicate<R> {
    /**
     * One term of the filter. {@code word} is set if the term names no field, and so is looked for in every text of a
     * row.
     */
    public record Clause<R>(
            Predicate<R> test, boolean negated, @Nullable String word) {}

    /** A test that gives the same for a row whenever it is parsed from the same text, so its verdicts can be kept. */
    record Lasting<R>(String text, Predicate<R> matches) implements Predicate<R> {
        @Override
        public boolean test(R row) {
            return matches.test(row);
        }
    }

    /** Ages count back from the clock's instant, and dates are in its zone. */
    public static <R extends Row> Filter<R> parse(String query, Schema<R> schema, Clock clock) throws FilterException {
        List<Clause<R>> clauses = new ArrayList<>();
        for (Term term : Term.split(query)) {
            String word = term.operator().isEmpty() ? term.values().get(0) : null;
            clauses.add(
                    new Clause<>(word == null ? named(term, schema, clock) : word(word, schema), term.negated(), word));
        }
        return new Filter<>(List.copyOf(clauses));
    }

    @Override
    public boolean test(R row) {
        for (Clause<R> clause : clauses) {
            if (clause.test().test(row) == clause.negated()) {
                return false;
            }
        }
        return true;
    }

    /** A filter that matches the rows which pass both this one and another test. */
    public Filter<R> after(Predicate<R> first) {
        return new Filter<>(Stream.concat(Stream.of(new Clause<>(first, false, null)), clauses.stream())
                .toList());
    }

    /** The term that matches one value of a field. A quote or a star in the value is matched by a wildcard. */
    public static String term(String field, String value) {
        return field + ":" + Term.quote(value);
    }

    /** The term that matches any of these values, or no term if there are none. */
    public static String anyOf(String field, List<String> values) {
        return values.isEmpty()
                ? ""
                : field + ":"
                        + String.join(",", values.stream().map(Term::quote).toList());
    }

    /** The term for the rows of one participant: by name, unless another has that name too. */
    public static String on(ParticipantRef place, Fleet fleet) {
        long namesakes = fleet.participants().stream()
                .filter(row -> row.name().equalsIgnoreCase(place.name()))
                .count();
        return namesakes > 1 ? term(Schema.PARTICIPANT_KEY, place.key()) : term("participant", place.name());
    }

    private static <R extends Row> Predicate<R> word(String word, Schema<R> schema) {
        Glob glob = new Glob("*" + word + "*");
        List<Predicate<R>> tests =
                searched(schema).stream().map(field -> onText(field, glob)).toList();
        return row -> {
            // By index, since an iterator for each of 100,000 rows would be felt at every keystroke.
            for (int i = 0, size = tests.size(); i < size; i++) {
                if (tests.get(i).test(row)) {
                    return true;
                }
            }
            return false;
        };
    }

    /** The fields in which a bare word is looked for. */
    static <R extends Row> List<Field<R>> searched(Schema<R> schema) {
        // Sources and keys are left out: every row of a connection would match that connection's name.
        return schema.fields().stream()
                .filter(field -> !(field instanceof Field.Quantity
                        || field instanceof Field.Time
                        || field instanceof Field.Flag
                        || field instanceof Field.OptionalFlag))
                .filter(field -> !Set.of(Schema.SOURCES, Schema.PARTICIPANT_KEY).contains(field.name()))
                .toList();
    }

    /** Parses the value once, and returns the test to run on each row. */
    private static <R> Predicate<R> onText(Field<R> field, Glob glob) {
        if (field instanceof Field.Choice<R, ?> choice) {
            Enum<?>[] constants = choice.type().getEnumConstants();
            boolean[] matches = new boolean[constants.length];
            for (Enum<?> constant : constants) {
                matches[constant.ordinal()] = glob.test(constant.name());
            }
            return row -> matches[choice.value().apply(row).ordinal()];
        }
        if (field instanceof Field.Text<R> text) {
            return row -> {
                String value = text.value().apply(row);
                return value != null && glob.test(value);
            };
        }
        return row -> field.anyText(row, glob);
    }

    private static <R extends Row> Predicate<R> named(Term term, Schema<R> schema, Clock clock) throws FilterException {
        Predicate<R> test = onField(term, schema, clock);
        return schema.find(term.field()).orElse(null) instanceof Field.Time
                ? test
                : new Lasting<>(term.field() + term.operator() + String.join("\0", term.values()), test);
    }

    private static <R extends Row> Predicate<R> onField(Term term, Schema<R> schema, Clock clock)
            throws FilterException {
        Rule<R> rule = schema.rules().get(Names.lower(term.field()));
        if (rule != null && term.operator().equals(":") && !term.values().isEmpty()) {
            return rule.matcher(term.values());
        }
        Field<R> field = schema.find(term.field()).orElseThrow(() -> unknownField(term.field(), schema.names()));
        if (term.values().isEmpty()) {
            throw new FilterException(Message.of("filter.noValue", term.field() + term.operator()));
        }
        if (term.values().size() > 1 && !term.operator().equals(":")) {
            throw new FilterException(Message.of("filter.oneValue", term.field() + term.operator()));
        }
        Predicate<R> any = onValue(field, term.operator(), term.values().get(0), clock);
        for (String value : term.values().subList(1, term.values().size())) {
            any = any.or(onValue(field, term.operator(), value, clock));
        }
        return any;
    }

    private static <R> Predicate<R> onValue(Field<R> field, String operator, String value, Clock clock)
            throws FilterException {
        boolean equality = operator.equals(":");
        if (field instanceof Field.Quantity<R> quantity && !(equality && value.contains("*"))) {
            double bound = Quantities.parse(value, quantity.unit())
                    .orElseThrow(() -> new FilterException(Message.of("filter.notNumber", value, field.name())));
            return row -> {
                Number number = quantity.value().apply(row);
                return number != null && holds(operator, Double.compare(number.doubleValue(), bound));
            };
        }
        if (equality) {
            Glob glob = new Glob(value);
            if (field instanceof Field.Choice<R, ?> choice) {
                checkChoice(
                        field,
                        Arrays.stream(choice.type().getEnumConstants())
                                .map(Names::of)
                                .toList(),
                        value);
            } else if (field instanceof Field.Flag || field instanceof Field.OptionalFlag) {
                checkChoice(field, List.of("true", "false"), value);
            }
            return onText(field, glob);
        }
        if (field instanceof Field.Time<R> time) {
            return onTime(time, operator, value, clock);
        }
        throw new FilterException(Message.of("filter.notOrdered", field.name()));
    }

    /** A length of time is an age, so {@code submitted>2h} means longer ago than that. */
    private static <R> Predicate<R> onTime(Field.Time<R> field, String operator, String value, Clock clock)
            throws FilterException {
        OptionalDouble age = Quantities.seconds(value);
        long bound = age.isPresent()
                ? clock.millis() - (long) (age.getAsDouble() * 1000)
                : instant(value, field.name(), clock.getZone()).toEpochMilli();
        int sign = age.isPresent() ? -1 : 1;
        return row -> {
            Instant time = field.value().apply(row);
            return time != null && holds(operator, sign * Long.compare(time.toEpochMilli(), bound));
        };
    }

    private static Instant instant(String value, String field, ZoneId zone) throws FilterException {
        try {
            String text = value.length() == "2000-01-01".length() ? value + "T00:00" : value.toUpperCase(Locale.ROOT);
            if (text.matches("\\d{4}-.*")) {
                return ZonedDateTime.parse(text, DateTimeFormatter.ISO_DATE_TIME.withZone(zone))
                        .toInstant();
            }
        } catch (DateTimeException malformed) {
            // Reported below, like any other word.
        }
        throw new FilterException(Message.of("filter.notTime", value, field));
    }

    /** Refuses a value that the field never has. A mistyped state would otherwise look like an empty result. */
    private static void checkChoice(Field<?> field, List<String> words, String value) throws FilterException {
        if (words.stream().noneMatch(new Glob(value))) {
            throw new FilterException(
                    Message.of("filter.unknownChoice", value, field.name(), String.join(", ", words)));
        }
    }

    private static boolean holds(String operator, int comparison) {
        return switch (operator) {
            case ">" -> comparison > 0;
            case ">=" -> comparison >= 0;
            case "<" -> comparison < 0;
            case "<=" -> comparison <= 0;
            default -> comparison == 0;
        };
    }

    private static FilterException unknownField(String typed, List<String> names) {
        return new FilterException(Names.closest(typed, names)
                .map(name -> Message.of("filter.misspeltField", typed, name))
                .orElseGet(() -> Message.of("filter.unknownField", typed, String.join(", ", names))));
    }
}
