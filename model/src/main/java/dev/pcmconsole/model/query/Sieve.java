package dev.pcmconsole.model.query;

import dev.pcmconsole.model.Row;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Filters one list of rows again and again while the user types, and remembers which rows had each word or term. A bare
 * word is costly, since it is looked for in every text of a row. A row that lacks a word also lacks any word that starts
 * with it, so it need not be searched again.
 */
public final class Sieve<R> {
    private static final int WORDS_KEPT = 24;
    private static final byte UNTESTED = 0;
    private static final byte HAS = 1;
    private static final byte LACKS = 2;

    private final List<R> rows;
    private final @Nullable SearchTexts<R> texts;
    private final Map<String, byte[]> verdicts = new LinkedHashMap<>(WORDS_KEPT, 1, true);

    private final Map<String, byte[]> termVerdicts = new LinkedHashMap<>(WORDS_KEPT, 1, true);

    public Sieve(List<R> rows) {
        this(rows, null);
    }

    private Sieve(List<R> rows, @Nullable SearchTexts<R> texts) {
        this.rows = rows;
        this.texts = texts;
    }

    /** One that keeps a prepared text of each row, about 130 bytes for a task. It takes only filters of this schema. */
    public static <R extends Row> Sieve<R> prepared(List<R> rows, Schema<R> schema) {
        return new Sieve<>(rows, new SearchTexts<>(rows, Filter.searched(schema)));
    }

    /** The same for later rows. {@code earlier} gives the index that a row's key had here, or -1. */
    public Sieve<R> next(List<R> later, IntUnaryOperator earlier) {
        return new Sieve<>(later, texts == null ? null : texts.next(later, earlier));
    }

    /** Does ahead of time what the first word would have to. It may run beside a filter, and stops when interrupted. */
    public void prepare() {
        if (texts != null) {
            IntStream.range(0, rows.size())
                    .takeWhile(index -> !Thread.currentThread().isInterrupted())
                    .forEach(texts::of);
        }
    }

    /** The filter as a test of a row's index. Several threads may use it, each on indexes of its own. */
    public IntPredicate of(Filter<R> filter) {
        IntPredicate[] tests = filter.clauses().stream()
                .sorted(Comparator.comparing(clause -> clause.word() != null))
                .map(this::of)
                .toArray(IntPredicate[]::new);
        return index -> {
            for (IntPredicate test : tests) {
                if (!test.test(index)) {
                    return false;
                }
            }
            return true;
        };
    }

    private IntPredicate of(Filter.Clause<R> clause) {
        Predicate<R> test = clause.test();
        boolean negated = clause.negated();
        String word = clause.word();
        IntPredicate byRow = index -> test.test(rows.get(index));
        if (word != null) {
            SearchTexts<R> ready = texts;
            String folded = SearchTexts.folded(word);
            return remembering(
                    verdictsOn(word),
                    ready != null && SearchTexts.canFind(word)
                            ? index -> ready.of(index).contains(folded)
                            : byRow,
                    negated);
        }
        if (test instanceof Filter.Lasting<R> term) {
            byte[] known = termVerdicts.computeIfAbsent(term.text(), text -> new byte[rows.size()]);
            trim(termVerdicts);
            return remembering(known, byRow, negated);
        }
        return negated ? byRow.negate() : byRow;
    }

    private static IntPredicate remembering(byte[] known, IntPredicate has, boolean negated) {
        return index -> {
            if (known[index] == UNTESTED) {
                known[index] = has.test(index) ? HAS : LACKS;
            }
            return (known[index] == HAS) != negated;
        };
    }

    private byte[] verdictsOn(String word) {
        byte[] known = verdicts.get(word);
        if (known != null) {
            return known;
        }
        byte[] fresh = new byte[rows.size()];
        verdicts.keySet().stream()
                .filter(word::startsWith)
                .max(Comparator.comparingInt(String::length))
                .map(verdicts::get)
                .ifPresent(shorter -> {
                    for (int index = 0; index < fresh.length; index++) {
                        fresh[index] = shorter[index] == LACKS ? LACKS : UNTESTED;
                    }
                });
        verdicts.put(word, fresh);
        trim(verdicts);
        return fresh;
    }

    private static void trim(Map<String, byte[]> kept) {
        if (kept.size() > WORDS_KEPT) {
            kept.remove(kept.keySet().iterator().next());
        }
    }
}
