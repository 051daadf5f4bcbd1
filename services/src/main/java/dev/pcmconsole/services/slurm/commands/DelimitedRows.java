package dev.pcmconsole.services.slurm.commands;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.source.SourceException;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Splits output in which every field ends with a delimiter. Slurm escapes nothing, so a field may hold bars and line
 * breaks, and only the count of fields tells where a row ends.
 */
final class DelimitedRows {
    /** A longer field is cut, and marked as Slurm marks a list that it has cut. */
    static final int LONGEST_FIELD = 1 << 16;

    private DelimitedRows() {}

    /** Of a row's first field only the last line counts: before it come the last row's line break, and any banner. */
    static void split(Reader output, String delimiter, int columns, Consumer<List<String>> rows)
            throws IOException, SourceException {
        char last = delimiter.charAt(delimiter.length() - 1);
        StringBuilder field = new StringBuilder();
        List<String> row = new ArrayList<>(columns);
        char[] chunk = new char[8192];
        for (int count = output.read(chunk); count >= 0; count = output.read(chunk)) {
            int from = 0;
            for (int i = 0; i < count; i++) {
                if (chunk[i] != last) {
                    continue;
                }
                field.append(chunk, from, i + 1 - from);
                from = i + 1;
                int end = field.length() - delimiter.length();
                if (end >= 0 && field.indexOf(delimiter, end) == end) {
                    int start = row.isEmpty() ? field.lastIndexOf("\n", end) + 1 : 0;
                    row.add(
                            end - start > LONGEST_FIELD
                                    ? field.substring(start, start + LONGEST_FIELD) + "..."
                                    : field.substring(start, end));
                    field.setLength(0);
                    if (row.size() == columns) {
                        rows.accept(row);
                        row = new ArrayList<>(columns);
                    }
                }
            }
            field.append(chunk, from, count - from);
            if (field.length() > 2 * LONGEST_FIELD) {
                field.delete(LONGEST_FIELD + 1, field.length() - delimiter.length());
            }
        }
        // A wrapper that prints a table of its own must not read as an empty list.
        if (!row.isEmpty() || !field.toString().isBlank()) {
            throw SourceException.error(
                    Message.of("slurmcommand.otherFormat", Masking.excerpt(String.join(" ", row) + " " + field)));
        }
    }
}
