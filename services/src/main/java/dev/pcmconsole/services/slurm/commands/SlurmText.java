package dev.pcmconsole.services.slurm.commands;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Single values as Slurm's commands print them. */
public final class SlurmText {
    /** Slurm's JSON writes no limit like this. */
    private static final JsonNode INFINITE = LongNode.valueOf(-1);

    private static final Set<String> UNSET =
            Set.of("", "(null)", "N/A", "n/a", "NONE", "None", "Unknown", "*", "NOT_SET", "INVALID", "Partition_Limit");
    private static final Pattern DURATION = Pattern.compile("(?:(\\d{1,9})-)?(?:(\\d{1,9}):)?(\\d{1,9}):(\\d\\d)");

    private SlurmText() {}

    /** The seconds of {@code [D-][H:]M:SS}, so {@code 10:00} is ten minutes. Null for a word such as UNLIMITED. */
    public static @Nullable Long seconds(String duration) {
        Matcher parts = DURATION.matcher(duration);
        if (!parts.matches()) {
            return null;
        }
        long days = parts.group(1) == null ? 0 : Long.parseLong(parts.group(1));
        long hours = parts.group(2) == null ? 0 : Long.parseLong(parts.group(2));
        return ((days * 24 + hours) * 60 + Long.parseLong(parts.group(3))) * 60 + Long.parseLong(parts.group(4));
    }

    /** Null unless it is all digits. */
    public static @Nullable Long whole(String text) {
        if (text.isEmpty() || text.length() > 18) {
            return null;
        }
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return null;
            }
        }
        return Long.valueOf(text);
    }

    /** What is neither a number nor one of Slurm's words for none stays text, so the mapper reports the record. */
    static JsonNode number(String text) {
        Long number = whole(text);
        if (number != null) {
            return LongNode.valueOf(number);
        }
        return text.equals("UNLIMITED") ? INFINITE : word(text);
    }

    /** A time limit, which Slurm's JSON counts in minutes. */
    static JsonNode minutes(String duration) {
        Long seconds = seconds(duration);
        return seconds == null ? number(duration) : LongNode.valueOf(seconds / 60);
    }

    /** A value that Slurm writes itself, and for which it has several ways to say none. */
    static JsonNode word(String text) {
        return UNSET.contains(text) ? MissingNode.getInstance() : TextNode.valueOf(text);
    }

    /** A value that a user chose, and that may well be {@code None}. */
    static JsonNode text(String text) {
        return text.equals("(null)") ? MissingNode.getInstance() : TextNode.valueOf(text);
    }

    static void put(ObjectNode record, String field, JsonNode value) {
        if (!value.isMissingNode()) {
            record.set(field, value);
        }
    }
}
