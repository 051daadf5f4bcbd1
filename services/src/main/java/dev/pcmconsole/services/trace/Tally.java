package dev.pcmconsole.services.trace;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Set;
import okio.ByteString;

/** The calls of one name that ended with one status. */
final class Tally {
    /** Slurm writes a bare Infinity. */
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private final Set<String> names;
    private final ShapeReader reader;
    private final Shape shape = new Shape();
    private final Range millis = new Range();
    private final Range bytes = new Range();
    private Expected expected = Expected.ANYTHING;
    private long calls;
    private boolean cut;

    Tally(Set<String> names) {
        this.names = names;
        reader = new ShapeReader(names);
    }

    void count(long took) {
        calls++;
        millis.add(took);
    }

    /** JSON, or else text, of which only the number of lines is told. */
    void add(ByteString body, Expected keys) {
        String text = body.utf8().replace("\uFEFF", "").strip();
        if (text.startsWith("{") || text.matches("(?s)\\[\\s*[\\[\\]{\"].*")) {
            try (JsonParser json = JSON.createParser(text)) {
                add(json, body.size(), keys);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        } else {
            bytes.add(body.size());
            shape.add(
                    text.startsWith("<") ? "lines of markup" : "lines of text",
                    text.lines().count());
        }
    }

    void add(JsonParser json, long size, Expected keys) {
        bytes.add(size);
        expected = keys;
        try {
            json.nextToken();
            reader.read(json, shape, keys);
        } catch (IOException broken) {
            cut = true;
        }
    }

    void writeTo(ObjectNode out) {
        out.put("count", calls).put("milliseconds", millis.toString());
        if (bytes.isEmpty()) {
            return;
        }
        out.put("bytes", bytes.toString());
        if (cut) {
            out.put("cut", true);
        }
        describe("$", shape, "", expected, out.putObject("shape"));
    }

    private void describe(String path, Shape here, String marks, Expected keys, ObjectNode out) {
        out.putIfAbsent(path, out.textNode((here.describe(names) + marks).strip()));
        if (here.element != null) {
            describe(path + "[]", here.element, "", keys, out);
        }
        if (here.objects == 0) {
            return;
        }
        Expected level = keys.given(here.members.keySet());
        level.missingFrom(here.members.keySet()).forEach(key -> out.put(path + "." + key, "[missing]"));
        here.members.forEach((key, member) -> describe(
                path + "." + (expected.names(key) ? key : Words.unlessNaming(key, names)),
                member,
                (member.values < here.objects ? " [in " + member.values + " of " + here.objects + "]" : "")
                        + (level.knows(key) ? "" : " [unknown]"),
                level.below(key),
                out));
    }
}
