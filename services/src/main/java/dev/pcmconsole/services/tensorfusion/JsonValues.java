package dev.pcmconsole.services.tensorfusion;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.gpu.Allowance;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the values of a reply, any of which may be null, absent or of another type. */
final class JsonValues {
    private static final Pattern QUANTITY =
            Pattern.compile("([+-]?[\\d.]{1,30}(?:[eE][+-]?\\d{1,3})?)(?:([numkMGTPE])|([KMGTPE])i)?");

    private JsonValues() {}

    static @Nullable String text(JsonNode value) {
        return value.isTextual() ? Names.blankToNull(value.asText()) : null;
    }

    static @Nullable Double number(JsonNode value, double most) {
        return value.isNumber() && value.asDouble() >= 0 && value.asDouble() <= most ? value.asDouble() : null;
    }

    /** A NUMA node of -1 is none. */
    static @Nullable Integer index(JsonNode value) {
        return value.isInt() && value.asInt() >= 0 ? value.asInt() : null;
    }

    static @Nullable Long bytes(JsonNode value) {
        return whole(number(value, 1e15));
    }

    /** For requests and limits, where zero means "not set". */
    static Allowance asked(JsonNode resource) {
        return new Allowance(
                positive(quantity(resource.path("tflops"))),
                positive(quantity(resource.path("compute"))),
                whole(positive(quantity(resource.path("vram")))));
    }

    /** For what is on offer, where zero means that nothing is left. */
    static Allowance offered(JsonNode tflops, JsonNode vram) {
        return new Allowance(quantity(tflops), null, whole(quantity(vram)));
    }

    /** A Kubernetes quantity, such as {@code 77500m} or {@code 23040Mi}. */
    static @Nullable Double quantity(JsonNode value) {
        Matcher parts = QUANTITY.matcher(value.asText());
        if (!parts.matches()) {
            return null;
        }
        try {
            int thousands = parts.group(2) == null ? 0 : "num kMGTPE".indexOf(parts.group(2)) - 3;
            int binary = parts.group(3) == null ? 0 : "KMGTPE".indexOf(parts.group(3)) + 1;
            double amount = Math.scalb(
                    new BigDecimal(parts.group(1))
                            .scaleByPowerOfTen(3 * thousands)
                            .doubleValue(),
                    10 * binary);
            return Double.isFinite(amount) ? amount : null;
        } catch (NumberFormatException e) {
            return null;
        }
    }

    static @Nullable Double positive(@Nullable Double value) {
        return value == null || value <= 0 ? null : value;
    }

    static @Nullable Long whole(@Nullable Double value) {
        return value == null ? null : Math.round(value);
    }
}
