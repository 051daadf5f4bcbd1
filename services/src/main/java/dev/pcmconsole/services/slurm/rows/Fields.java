package dev.pcmconsole.services.slurm.rows;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Limit;
import dev.pcmconsole.model.Names;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One record, read in whichever shape its API version gave it. A number may be plain, null, absent, a sentinel, or
 * wrapped as {@code {set, infinite, number}}. A name that starts with a slash is a path.
 *
 * @param kept the only fields that were taken from the reply, or null if it is whole
 */
record Fields(JsonNode record, @Nullable Set<String> kept) {
    static final long NO_VALUE = 0xFFFF_FFFEL;
    private static final long NO_VALUE_IN_16_BITS = 0xFFFE;
    private static final long INFINITE = 0xFFFF_FFFFL;

    Fields(JsonNode record) {
        this(record, null);
    }

    JsonNode at(String name) {
        // A field that was not kept would read as unset. Tests run with assertions, so they find the omission.
        assert kept == null || kept.contains(name.startsWith("/") ? name.split("/", 3)[1] : name)
                : name + " is missing from the mapper's FIELDS";

        return name.startsWith("/") ? record.at(name) : record.path(name);
    }

    /** Picks the field name that this record uses, where API versions differ. */
    String either(String name, String otherName) {
        return at(name).isMissingNode() ? otherName : name;
    }

    /** Null if it is empty. */
    @Nullable
    String text(String name) throws MalformedRecord {
        JsonNode value = at(name);
        if (value.isContainerNode()) {
            throw new MalformedRecord(name, value);
        }
        return value.isNull() ? null : Names.blankToNull(value.asText());
    }

    String requiredText(String name) throws MalformedRecord {
        String text = text(name);
        if (text == null) {
            throw new MalformedRecord(name, at(name));
        }
        return text;
    }

    /** An array of strings, or a single one. */
    List<String> words(String name) throws MalformedRecord {
        JsonNode value = at(name);
        if (!value.isArray()) {
            String word = text(name);
            return word == null ? List.of() : List.of(word);
        }
        String[] words = new String[value.size()];
        for (int i = 0; i < words.length; i++) {
            words[i] = value.get(i).textValue();
            if (words[i] == null) {
                throw new MalformedRecord(name, value);
            }
        }
        return List.of(words);
    }

    /** Null if it is unset or infinite. */
    @Nullable
    Long number(String name) throws MalformedRecord {
        return Limit.finite(limit(name, 1));
    }

    /** For a field of 16 bits, whose sentinels are ordinary numbers in a wider one. */
    @Nullable
    Long shortNumber(String name) throws MalformedRecord {
        Long number = number(name);
        return number == null || number >= NO_VALUE_IN_16_BITS ? null : number;
    }

    /** Slurm writes 0 for no time. */
    @Nullable
    Instant instant(String name) throws MalformedRecord {
        Long seconds = number(name);
        return seconds == null || seconds == 0 ? null : Instant.ofEpochSecond(seconds);
    }

    /** The number times {@code unit}, or null if it is unset. */
    @Nullable
    Limit limit(String name, long unit) throws MalformedRecord {
        JsonNode value = at(name);
        if (isWrapper(value)) {
            // Unlimited comes with "set": false, so it is tested first.
            if (value.path("infinite").asBoolean()) {
                return Limit.NONE;
            }
            if (!value.path("set").asBoolean()) {
                return null;
            }
            value = value.path("number");
        }
        if (value.isNull() || value.isMissingNode()) {
            return null;
        }
        if (!value.isNumber()) {
            throw new MalformedRecord(name, value);
        }
        long number = value.canConvertToLong() ? value.asLong() : NO_VALUE;
        if (number == INFINITE || number == -1) {
            return Limit.NONE;
        }
        return number < 0 || number >= NO_VALUE ? null : new Limit(number * unit);
    }

    static boolean isWrapper(JsonNode value) {
        return value.path("set").isBoolean() || value.path("infinite").isBoolean();
    }
}
