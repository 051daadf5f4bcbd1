package dev.pcmconsole.services.demo.prometheus;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Reads the demo's part of PromQL: selectors, arithmetic, comparisons, {@code or}, {@code timestamp}, {@code rate} and five aggregations. */
final class QueryParser {
    private static final String NAME = "[a-zA-Z_:][\\w:]*";
    private static final String NUMBER = "\\d+(?:\\.\\d*)?(?:[eE][-+]?\\d+)?";
    private static final String STRING = "\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]++|\\\\.)*+'";
    private static final Pattern TOKEN = Pattern.compile(String.join("|", NAME, NUMBER, STRING, "[=!]~|[=!<>]=|\\S"));
    private static final Set<String> AGGREGATIONS = Set.of("max", "min", "sum", "avg", "count");
    /** Bounds the depth of the parser's and the evaluator's recursion. */
    private static final int MAX_TOKENS = 1000;

    private final Deque<String> tokens = new ArrayDeque<>();

    private QueryParser(String query) {
        Matcher matcher = TOKEN.matcher(query);
        while (matcher.find()) {
            tokens.add(matcher.group());
        }
    }

    static Expression parse(String query) {
        QueryParser parser = new QueryParser(query);
        if (parser.tokens.size() > MAX_TOKENS) {
            throw new BadQuery("parse error: the query is too long");
        }
        Expression expression = parser.union();
        if (!parser.tokens.isEmpty()) {
            throw unexpected(parser.peek());
        }
        return expression;
    }

    private Expression union() {
        Expression left = binary(1);
        while (accept("or")) {
            left = new Expression.Or(left, binary(1));
        }
        return left;
    }

    private Expression binary(int minRank) {
        Expression left = operand();
        while (Operator.of(peek())
                .filter(operator -> operator.rank() >= minRank)
                .isPresent()) {
            Operator operator = Operator.of(take()).orElseThrow();
            left = combine(operator, left, binary(operator.rank() + 1));
        }
        return left;
    }

    private static Expression combine(Operator operator, Expression left, Expression right) {
        if (left instanceof Expression.Literal a && right instanceof Expression.Literal b) {
            if (operator.filters()) {
                throw new BadQuery("parse error: comparisons between scalars must use BOOL modifier");
            }
            return new Expression.Literal(operator.apply(a.value(), b.value(), 0));
        }
        return new Expression.Binary(operator, left, right);
    }

    private Expression operand() {
        if (accept("-")) {
            return combine(Operator.TIMES, new Expression.Literal(-1), operand());
        }
        if (peek().equals("(")) {
            return parenthesised();
        }
        if (peek().matches(NUMBER)) {
            return new Expression.Literal(Double.parseDouble(take()));
        }
        if (accept("timestamp")) {
            if (parenthesised() instanceof Expression.Selector selector) {
                return new Expression.Timestamp(selector);
            }
            throw unexpected("timestamp");
        }
        if (accept("rate")) {
            expect("(");
            if (!InferenceSeries.NAMES.matcher(peek()).matches()) {
                throw unexpected("rate");
            }
            Expression.Selector counter = selector();
            expect("[");
            take(NUMBER);
            take("[smh]");
            expect("]");
            expect(")");
            return new Expression.Rate(counter);
        }
        return AGGREGATIONS.contains(peek()) ? aggregate() : selector();
    }

    private Expression parenthesised() {
        expect("(");
        Expression inner = union();
        expect(")");
        return inner;
    }

    private Expression aggregate() {
        String function = take();
        if (accept("by")) {
            return new Expression.Aggregate(function, list("(", this::name, ")"), parenthesised());
        }
        Expression of = parenthesised();
        return new Expression.Aggregate(function, accept("by") ? list("(", this::name, ")") : List.of(), of);
    }

    private Expression.Selector selector() {
        List<Expression.Condition> conditions = new ArrayList<>();
        if (!peek().equals("{")) {
            conditions.add(new Expression.Condition(Labels.NAME, name()::equals));
        }
        if (peek().equals("{")) {
            conditions.addAll(list("{", this::condition, "}"));
        }
        if (conditions.stream().allMatch(condition -> condition.accepts().test(""))) {
            throw new BadQuery("parse error: vector selector must contain at least one non-empty matcher");
        }
        return new Expression.Selector(conditions);
    }

    private Expression.Condition condition() {
        String label = name();
        String sign = take();
        String quoted = take(STRING);
        String value = quoted.substring(1, quoted.length() - 1).replaceAll("\\\\(.)", "$1");
        Predicate<String> test = switch (sign) {
            case "=", "!=" -> value::equals;
            case "=~", "!~" -> regex(value);
            default -> throw unexpected(sign);
        };
        return new Expression.Condition(label, sign.startsWith("!") ? test.negate() : test);
    }

    private static Predicate<String> regex(String text) {
        try {
            return Pattern.compile(text).asMatchPredicate();
        } catch (PatternSyntaxException e) {
            throw new BadQuery("parse error: error parsing regexp: " + e.getDescription());
        }
    }

    private <T> List<T> list(String open, Supplier<T> item, String close) {
        expect(open);
        List<T> items = new ArrayList<>();
        while (!accept(close)) {
            items.add(item.get());
            if (!peek().equals(close)) {
                expect(",");
            }
        }
        return items;
    }

    private String name() {
        return take(NAME);
    }

    private String peek() {
        return requireNonNullElse(tokens.peek(), "");
    }

    private String take() {
        return requireNonNullElse(tokens.poll(), "");
    }

    private String take(String pattern) {
        if (!peek().matches(pattern)) {
            throw unexpected(peek());
        }
        return take();
    }

    private boolean accept(String token) {
        return peek().equals(token) && tokens.poll() != null;
    }

    private void expect(String token) {
        if (!accept(token)) {
            throw unexpected(peek());
        }
    }

    private static BadQuery unexpected(String token) {
        return new BadQuery("parse error: unexpected " + (token.isEmpty() ? "end of input" : "\"" + token + "\"")
                + " (the demo knows only a part of PromQL)");
    }
}
