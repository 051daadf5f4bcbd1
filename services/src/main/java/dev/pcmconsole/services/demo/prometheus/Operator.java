package dev.pcmconsole.services.demo.prometheus;

import java.util.Arrays;
import java.util.Optional;

/** The binary operators on values. A higher rank binds tighter. */
enum Operator {
    EQUAL("==", 1),
    UNEQUAL("!=", 1),
    AT_LEAST(">=", 1),
    AT_MOST("<=", 1),
    ABOVE(">", 1),
    BELOW("<", 1),
    PLUS("+", 2),
    MINUS("-", 2),
    TIMES("*", 3),
    DIVIDED("/", 3);

    private final String symbol;
    private final int rank;

    Operator(String symbol, int rank) {
        this.symbol = symbol;
        this.rank = rank;
    }

    static Optional<Operator> of(String symbol) {
        return Arrays.stream(values())
                .filter(operator -> operator.symbol.equals(symbol))
                .findFirst();
    }

    int rank() {
        return rank;
    }

    boolean filters() {
        return rank == 1;
    }

    /** The result of arithmetic; for a comparison, {@code kept} if it holds and else no sample. */
    double apply(double left, double right, double kept) {
        if (Double.isNaN(left) || Double.isNaN(right)) {
            return Double.NaN;
        }
        return switch (this) {
            case EQUAL -> left == right ? kept : Double.NaN;
            case UNEQUAL -> left != right ? kept : Double.NaN;
            case AT_LEAST -> left >= right ? kept : Double.NaN;
            case AT_MOST -> left <= right ? kept : Double.NaN;
            case ABOVE -> left > right ? kept : Double.NaN;
            case BELOW -> left < right ? kept : Double.NaN;
            case PLUS -> left + right;
            case MINUS -> left - right;
            case TIMES -> left * right;
            case DIVIDED -> left / right;
        };
    }
}
