package dev.pcmconsole.services.demo.prometheus;

import java.util.List;
import java.util.function.Predicate;

/** A parsed query. */
sealed interface Expression {
    record Literal(double value) implements Expression {}

    record Condition(String label, Predicate<String> accepts) {}

    record Selector(List<Condition> conditions) implements Expression {
        boolean acceptsName(String name) {
            return conditions.stream()
                    .allMatch(c -> !c.label().equals(Labels.NAME) || c.accepts().test(name));
        }

        boolean accepts(Labels labels) {
            return conditions.stream()
                    .allMatch(c -> c.label().equals(Labels.NAME) || c.accepts().test(labels.get(c.label())));
        }
    }

    record Binary(Operator operator, Expression left, Expression right) implements Expression {}

    record Timestamp(Selector of) implements Expression {}

    record Rate(Selector of) implements Expression {}

    record Or(Expression left, Expression right) implements Expression {}

    record Aggregate(String function, List<String> by, Expression of) implements Expression {}
}
