package dev.pcmconsole.services.prometheus;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.NumberInput;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.source.SourceException;
import java.io.IOException;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the reply to a query as a stream, and hands on one series at a time. */
final class ResultParser {
    /** The server's own limit. It bounds what one series can make the console hold. */
    static final int MOST_POINTS = 11_001;

    private static final int MOST_EXACT_DIGITS = 15;
    private static final int HASHED_LETTERS = 8;
    private static final int LONGEST_REPEATED = 256;

    private final JsonParser json;
    private final ReplyNotes replyNotes;
    private final Consumer<Samples> each;
    private final Samples series = new Samples();
    private final @Nullable String[] recentTexts = new String[1024];
    private String status = "";
    private String errorType = "";
    private String error = "";
    private boolean hasResult;

    ResultParser(JsonParser json, ReplyNotes replyNotes, Consumer<Samples> each) {
        this.json = json;
        this.replyNotes = replyNotes;
        this.each = each;
    }

    void read(int httpStatus) throws IOException, SourceException {
        if (json.nextToken() == JsonToken.START_OBJECT) {
            for (String field = nextField(); field != null; field = nextField()) {
                switch (field) {
                    case "status" -> status = text();
                    case "errorType" -> errorType = text();
                    case "error" -> error = text();
                    case "warnings" -> readNotes(replyNotes::warn);
                    case "isPartial" -> {
                        if (text().equals("true")) {
                            replyNotes.markPartial();
                        }
                    }
                    case "infos" -> readNotes(replyNotes::inform);
                    case "data" -> readData();
                    default -> json.skipChildren();
                }
            }
        }
        if (status.equals("error")) {
            throw SourceException.error(
                    Message.of("prometheus.failed", Masking.excerpt(errorType), Masking.excerpt(error)));
        }
        if (!status.equals("success") || !hasResult) {
            throw SourceException.error(Message.of("prometheus.notPrometheus", httpStatus));
        }
    }

    private void readData() throws IOException {
        if (!entered(JsonToken.START_OBJECT)) {
            return;
        }
        for (String field = nextField(); field != null; field = nextField()) {
            hasResult |= field.equals("result")
                    && (json.hasToken(JsonToken.START_ARRAY) || json.hasToken(JsonToken.VALUE_NULL));
            if (field.equals("result") && entered(JsonToken.START_ARRAY)) {
                while (json.nextToken() != JsonToken.END_ARRAY) {
                    readSeries();
                }
            } else {
                json.skipChildren();
            }
        }
    }

    private void readSeries() throws IOException {
        series.clear();
        boolean sound = entered(JsonToken.START_OBJECT);
        if (sound) {
            for (String field = nextField(); field != null; field = nextField()) {
                switch (field) {
                    case "metric" -> sound &= readLabels();
                    case "value" -> sound &= readPoint();
                    case "values" -> sound &= readPoints();
                    default -> json.skipChildren();
                }
            }
        }
        if (sound && series.size() > 0) {
            each.accept(series);
        } else {
            replyNotes.skipped().add(Masking.excerpt(new TreeMap<>(series.labels()).toString()));
        }
    }

    private boolean readLabels() throws IOException {
        if (!entered(JsonToken.START_OBJECT)) {
            return false;
        }
        for (String name = nextField(); name != null; name = nextField()) {
            String value = json.hasToken(JsonToken.VALUE_STRING) ? repeatedText() : text();
            if (!value.isEmpty()) {
                series.labels().put(name, value);
            }
        }
        return true;
    }

    /** Most values of labels were in a series shortly before. Reusing them, with {@link #number}, saves three fifths of a poll's garbage here. */
    private String repeatedText() throws IOException {
        char[] letters = json.getTextCharacters();
        int start = json.getTextOffset();
        int length = json.getTextLength();
        int hash = length;
        for (int i = Math.max(0, length - HASHED_LETTERS); i < length; i++) {
            hash = 31 * hash + letters[start + i];
        }
        int slot = hash & (recentTexts.length - 1);
        String recent = recentTexts[slot];
        if (recent == null || !isSame(recent, letters, start, length)) {
            recent = new String(letters, start, length);
            recentTexts[slot] = length <= LONGEST_REPEATED ? recent : null;
        }
        return recent;
    }

    private static boolean isSame(String text, char[] letters, int start, int length) {
        if (text.length() != length) {
            return false;
        }
        int same = 0;
        while (same < length && text.charAt(same) == letters[start + same]) {
            same++;
        }
        return same == length;
    }

    private boolean readPoints() throws IOException {
        if (!entered(JsonToken.START_ARRAY)) {
            return false;
        }
        boolean sound = true;
        while (json.nextToken() != JsonToken.END_ARRAY) {
            sound &= readPoint();
        }
        return sound;
    }

    private boolean readPoint() throws IOException {
        if (!entered(JsonToken.START_ARRAY)) {
            return false;
        }
        double seconds = Double.NaN;
        double value = Double.NaN;
        boolean hasValue = false;
        for (int place = 0; json.nextToken() != JsonToken.END_ARRAY; place++) {
            try {
                if (place == 0 && json.currentToken().isNumeric()) {
                    seconds = number();
                } else {
                    value = number();
                    hasValue = true;
                }
            } catch (NumberFormatException e) {
                hasValue = false;
                json.skipChildren();
            }
        }
        boolean sound = hasValue && !Double.isNaN(seconds) && series.size() < MOST_POINTS;
        if (sound) {
            series.add(seconds, value);
        }
        return sound;
    }

    /** The current token as a number, without a string in between, which takes two fifths off the time of a range. An infinite one is NaN. */
    private double number() throws IOException {
        char[] letters = json.getTextCharacters();
        int start = json.getTextOffset();
        int length = json.getTextLength();
        long whole = 0;
        int digits = 0;
        while (digits < length && letters[start + digits] >= '0' && letters[start + digits] <= '9') {
            whole = 10 * whole + letters[start + digits++] - '0';
        }
        if (digits == length && digits > 0 && digits <= MOST_EXACT_DIGITS) {
            return (double) whole;
        }
        return length > 0
                        && letters[start + length - 1] == 'f'
                        && json.getText().endsWith("Inf")
                ? Double.NaN
                : NumberInput.parseDouble(letters, start, length, true);
    }

    private void readNotes(Consumer<String> into) throws IOException {
        if (entered(JsonToken.START_ARRAY)) {
            while (json.nextToken() != JsonToken.END_ARRAY) {
                into.accept(text());
            }
        }
    }

    /** Moves to the value of an object's next field. Null is the object's end. */
    private @Nullable String nextField() throws IOException {
        String name = json.nextFieldName();
        if (name != null) {
            json.nextToken();
        }
        return name;
    }

    /** Whether the current value is the expected container. Any other is passed over. */
    private boolean entered(JsonToken start) throws IOException {
        if (json.currentToken() == start) {
            return true;
        }
        json.skipChildren();
        return false;
    }

    private String text() throws IOException {
        String text = json.getValueAsString("");
        json.skipChildren();
        return text;
    }
}
