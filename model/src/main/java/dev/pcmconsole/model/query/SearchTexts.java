package dev.pcmconsole.model.query;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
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

    /** {@code unchanged} gives the index that a row had here, or -1. */
    SearchTexts<R> next(List<R> later, IntUnaryOperator unchanged) {
        SearchTexts<R> next = new SearchTexts<>(later, fields);
        for (int index = 0; index < next.texts.length; index++) {
            int before = unchanged.applyAsInt(index);
            next.texts[index] = before < 0 ? null : texts[before];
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
