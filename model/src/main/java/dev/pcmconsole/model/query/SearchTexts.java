package dev.pcmconsole.model.query;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Each row's searched fields as one text in one letter case. A row's own texts lie all over the heap, and fetching them
 * takes ten times as long as reading this. Any thread may use it: at worst two of them make the same text.
 */
final class SearchTexts<R> {
    private static final char BETWEEN = '\0';

    private final List<R> rows;
    private final List<Field<R>> fields;
    private final @Nullable String[] texts;

    SearchTexts(List<R> rows, List<Field<R>> fields) {
        this.rows = rows;
        this.fields = fields;
        texts = new String[rows.size()];
    }

    /** {@code earlier} gives the index that a row's key had here, or -1. */
    SearchTexts<R> next(List<R> later, IntUnaryOperator earlier) {
        SearchTexts<R> next = new SearchTexts<>(later, fields);
        for (int index = 0; index < next.texts.length; index++) {
            int before = earlier.applyAsInt(index);
            if (before >= 0 && texts[before] != null && readsTheSame(rows.get(before), later.get(index))) {
                next.texts[index] = texts[before];
            }
        }
        return next;
    }

    /** A word with a wildcard could match across two fields here, so it is not looked for in these texts. */
    static boolean canFind(String word) {
        return !word.isEmpty() && word.indexOf('*') < 0 && word.indexOf(BETWEEN) < 0;
    }

    String of(int index) {
        String text = texts[index];
        if (text == null) {
            text = make(rows.get(index));
            texts[index] = text;
        }
        return text;
    }

    /** Two texts that differ only in case give the same. Its characters are bytes of UTF-8, which halves a mixed text. */
    static String folded(CharSequence text) {
        StringBuilder folded = new StringBuilder(text.length());
        boolean ascii = true;
        for (int at = 0; at < text.length(); ) {
            int letter = Character.codePointAt(text, at);
            if (letter < 0x80) {
                folded.append((char) (letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter));
            } else {
                ascii = false;
                folded.appendCodePoint(Character.toLowerCase(Character.toUpperCase(letter)));
            }
            at += Character.charCount(letter);
        }
        return ascii ? folded.toString() : new String(folded.toString().getBytes(UTF_8), ISO_8859_1);
    }

    /** A running task is a new row in each round, but only its figures change. */
    @SuppressWarnings("ReferenceEquality")
    private boolean readsTheSame(R one, R other) {
        for (int i = 0; one != other && i < fields.size(); i++) {
            if (!Objects.equals(valueOf(fields.get(i), one), valueOf(fields.get(i), other))) {
                return false;
            }
        }
        return true;
    }

    private static <R> @Nullable Object valueOf(Field<R> field, R row) {
        if (field instanceof Field.Choice<R, ?> choice) {
            return choice.value().apply(row);
        }
        return field instanceof Field.Many<R> many ? many.value().apply(row) : field.plain(row);
    }

    private String make(R row) {
        StringBuilder text = new StringBuilder(128);
        Predicate<String> add = value -> {
            text.append(value).append(BETWEEN);
            return false;
        };
        for (Field<R> field : fields) {
            if (field instanceof Field.Choice<R, ?> choice) {
                text.append(choice.value().apply(row).name()).append(BETWEEN);
            } else {
                field.anyText(row, add);
            }
        }
        return folded(text);
    }
}
