package dev.pcmconsole.services.demo.prometheus;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Evaluates a query for all steps at once, a whole series at a time. */
record Evaluator(Function<Expression.Selector, List<Series>> store, Steps grid) {
    List<Series> evaluate(Expression expression) {
        if (expression instanceof Expression.Selector selector) {
            return store.apply(selector);
        }
        if (expression instanceof Expression.Binary binary) {
            List<Series> result = binary(binary);
            return binary.operator().filters() ? result : distinct(result);
        }
        if (expression instanceof Expression.Timestamp times) {
            return distinct(store.apply(times.of()).stream()
                    .map(s -> s.with("", i -> s.has(i) ? grid.scraped(i) : Double.NaN))
                    .toList());
        }
        if (expression instanceof Expression.Rate rate) {
            // The store gives a counter by its rate.
            return distinct(
                    store.apply(rate.of()).stream().map(s -> s.with("", s::at)).toList());
        }
        if (expression instanceof Expression.Or or) {
            return or(evaluate(or.left()), evaluate(or.right()));
        }
        if (expression instanceof Expression.Aggregate aggregate) {
            return aggregate(aggregate);
        }
        throw new BadQuery("parse error: expected type instant vector, got scalar");
    }

    private List<Series> binary(Expression.Binary binary) {
        Operator operator = binary.operator();
        Function<Series, String> name = series -> operator.filters() ? series.name() : "";
        if (binary.right() instanceof Expression.Literal number) {
            return evaluate(binary.left()).stream()
                    .map(s -> s.with(name.apply(s), i -> operator.apply(s.at(i), number.value(), s.at(i))))
                    .toList();
        }
        if (binary.left() instanceof Expression.Literal number) {
            return evaluate(binary.right()).stream()
                    .map(s -> s.with(name.apply(s), i -> operator.apply(number.value(), s.at(i), s.at(i))))
                    .toList();
        }
        Map<Labels, List<Series>> rights = byLabels(distinct(evaluate(binary.right())));
        return evaluate(binary.left()).stream()
                .flatMap(s -> rights.getOrDefault(s.labels(), List.of()).stream()
                        .map(right -> s.with(name.apply(s), i -> operator.apply(s.at(i), right.at(i), s.at(i)))))
                .toList();
    }

    /**
     * PromQL's {@code or}: at each step, a right series counts only if no left series with its labels has a sample.
     */
    private List<Series> or(List<Series> left, List<Series> right) {
        Map<Labels, List<Series>> lefts = byLabels(left);
        List<Series> result = new ArrayList<>(left);
        for (Series series : right) {
            List<Series> rivals = lefts.getOrDefault(series.labels(), List.of());
            if (grid.steps() == 1 && anyHas(rivals, 0)) {
                continue;
            }
            Series rest = series.with(series.name(), i -> anyHas(rivals, i) ? Double.NaN : series.at(i));
            rivals.stream()
                    .filter(rival -> rival.name().equals(rest.name()))
                    .findFirst()
                    .ifPresentOrElse(
                            same -> result.set(
                                    result.indexOf(same),
                                    same.with(same.name(), i -> same.has(i) ? same.at(i) : rest.at(i))),
                            () -> result.add(rest));
        }
        return result;
    }

    private List<Series> aggregate(Expression.Aggregate aggregate) {
        record Key(String name, Labels labels) {}
        boolean byName = aggregate.by().contains(Labels.NAME);
        IdentityHashMap<Labels, Labels> kept = new IdentityHashMap<>();
        Map<Key, List<Series>> groups = new LinkedHashMap<>();
        for (Series series : evaluate(aggregate.of())) {
            Key key = new Key(
                    byName ? series.name() : "",
                    kept.computeIfAbsent(series.labels(), all -> all.only(aggregate.by())));
            groups.computeIfAbsent(key, k -> new ArrayList<>()).add(series);
        }
        List<Series> result = new ArrayList<>();
        groups.forEach((key, members) -> result.add(
                members.size() == 1 && !aggregate.function().equals("count")
                        ? members.get(0).as(key.name(), key.labels())
                        : new Series(
                                key.name(), key.labels(), grid.steps(), i -> fold(aggregate.function(), members, i))));
        return result;
    }

    private static double fold(String function, List<Series> members, int step) {
        int count = 0;
        double sum = 0;
        double min = Double.POSITIVE_INFINITY;
        double max = Double.NEGATIVE_INFINITY;
        for (Series series : members) {
            if (series.has(step)) {
                count++;
                sum += series.at(step);
                min = Math.min(min, series.at(step));
                max = Math.max(max, series.at(step));
            }
        }
        if (count == 0) {
            return Double.NaN;
        }
        return switch (function) {
            case "max" -> max;
            case "min" -> min;
            case "sum" -> sum;
            case "avg" -> sum / count;
            default -> count;
        };
    }

    private static boolean anyHas(List<Series> series, int step) {
        return series.stream().anyMatch(one -> one.has(step));
    }

    private static List<Series> distinct(List<Series> series) {
        if (byLabels(series).size() < series.size()) {
            throw BadQuery.duplicateSeries();
        }
        return series;
    }

    private static Map<Labels, List<Series>> byLabels(List<Series> series) {
        return series.stream().collect(Collectors.groupingBy(Series::labels));
    }
}
