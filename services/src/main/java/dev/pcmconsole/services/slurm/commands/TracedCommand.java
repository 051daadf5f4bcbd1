package dev.pcmconsole.services.slurm.commands;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.ssh.Result;
import dev.pcmconsole.services.trace.Expected;
import dev.pcmconsole.services.trace.Trace;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import okio.Buffer;
import okio.ByteString;

/** Records one run of a Slurm command that only reads. */
final class TracedCommand implements AutoCloseable {
    private static final Pattern DELIMITER = Pattern.compile("<\\p{XDigit}{8}>");
    private static final Pattern FORMAT = Pattern.compile("(?is)(?:--)?format=(.+)");
    private static final Pattern PAIR = Pattern.compile("(?<!\\S)(?:(OS|Reason|Comment|Extra)=(.*)|([\\w/:]+)=(\\S*))");

    private final boolean on;
    private final List<String> words;
    private final Trace.Call call;
    private final Buffer copy = new Buffer();

    /** {@code words} are the whole command if they begin with the program, and otherwise the values of a script. */
    TracedCommand(Trace trace, String program, List<String> words, Expected expected) {
        on = trace.isOn();
        this.words = !words.isEmpty() && words.get(0).equals(program) ? words : List.of(program, "script");
        call = trace.begin(this::name);
        call.expect(expected);
    }

    /** The same stream, whose start is kept while it is read. */
    InputStream copying(InputStream output) {
        if (!on) {
            return output;
        }
        return new FilterInputStream(output) {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                int count = super.read(into, offset, length);
                if (count > 0 && copy.size() < Trace.MOST_BYTES) {
                    copy.write(into, offset, count);
                }
                return count;
            }
        };
    }

    Result ended(Result result) {
        if (on) {
            ByteString output = copy.write(result.output()).readByteString();
            String text = output.utf8();
            call.status("exit " + result.exitCode());
            call.body(output);
            if (result.exitCode() == 0 && !text.startsWith("{")) {
                find(DELIMITER, 0)
                        .ifPresent(delimiter ->
                                find(FORMAT, 1).ifPresent(format -> table(text, delimiter, format, output.size())));
                if (words.contains("show")) {
                    call.tree(output.size(), () -> records(text));
                }
            }
        }
        return result;
    }

    @Override
    public void close() {
        call.close();
    }

    /** The program, what it is told to do, and its options without their values. */
    private String name() {
        List<String> plain = words.stream()
                .filter(word -> !word.startsWith("-") && !word.contains("="))
                .toList();
        return Stream.concat(
                        Stream.of(Trace.withoutNames(plain, " ")),
                        words.stream()
                                .filter(word -> word.matches("(?s)--[A-Za-z-]+(=.*)?"))
                                .map(word -> word.split("=", 2)[0]))
                .collect(Collectors.joining(" "));
    }

    private Optional<String> find(Pattern pattern, int group) {
        return words.stream()
                .map(pattern::matcher)
                .filter(Matcher::find)
                .map(found -> found.group(group))
                .findFirst();
    }

    private void table(String text, String delimiter, String format, long bytes) {
        List<String> columns = Stream.of(format.split(",", -1))
                .map(column -> column.replaceFirst("[:%].*", ""))
                .toList();
        ArrayNode rows = Json.MAPPER.createArrayNode();
        try {
            DelimitedRows.split(new StringReader(text), delimiter, columns.size(), cells -> {
                ObjectNode row = rows.addObject();
                columns.forEach(column -> row.put(column, cells.get(columns.indexOf(column))));
            });
        } catch (IOException | SourceException otherFormat) {
            // The rows before the fault still have a shape. Without any, the report counts the lines.
            if (rows.isEmpty() && text.lines().count() > 1) {
                return;
            }
        }
        call.expect(Expected.of(String.join(" ", columns)));
        call.tree(bytes, () -> rows);
    }

    /** What {@code scontrol show} prints: pairs, with an empty line between two records. */
    private static JsonNode records(String text) {
        ArrayNode records = Json.MAPPER.createArrayNode();
        for (String block : text.split("\n\n", -1)) {
            ObjectNode record = Json.MAPPER.createObjectNode();
            PAIR.matcher(block).results().forEach(pair -> {
                int key = pair.group(1) == null ? 3 : 1;
                record.put(pair.group(key), pair.group(key + 1));
            });
            if (!record.isEmpty()) {
                records.add(record);
            }
        }
        return records;
    }
}
