package dev.pcmconsole.services.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SkippingParserTest {
    private static final List<String> PLAIN =
            List.of("1", "null", "\"\"", "\"]}\"", "\"\\\\\"", "\"\\\"[{\"", "\"训\\\\\\\"\"");

    @Test
    void skippingEndsWhereJacksonsOwnDoesHoweverTheBytesArrive() throws IOException {
        Random random = new Random(1);
        for (int round = 0; round < 2000; round++) {
            String json = "[" + value(random, 4) + "," + value(random, 4) + ",7]";

            assertThat(tokens(inPieces(json, 1 + random.nextInt(9)), round))
                    .as(json)
                    .isEqualTo(tokens(Json.MAPPER.createParser(json), round));
        }
    }

    @Test
    void aSkippedValueThatIsCutTooDeepOrWronglyClosedIsRefused() {
        assertThatThrownBy(() -> skip("{\"a\": [\"]}")).isInstanceOf(JsonEOFException.class);
        assertThatThrownBy(() -> skip("[".repeat(ReplyLimits.DEPTH + 1)))
                .isInstanceOf(StreamConstraintsException.class);
        assertThatThrownBy(() -> skip("{\"a\": 1]")).isInstanceOf(JsonParseException.class);
    }

    private static void skip(String json) throws IOException {
        JsonParser parser = inPieces(json, 5);
        parser.nextToken();
        parser.skipChildren();
    }

    private static List<String> tokens(JsonParser parser, int seed) throws IOException {
        Random random = new Random(seed);
        List<String> tokens = new ArrayList<>();
        while (parser.nextToken() != null) {
            if (random.nextInt(3) == 0) {
                parser.skipChildren();
            }
            tokens.add(parser.getText());
        }
        return tokens;
    }

    private static JsonParser inPieces(String json, int most) throws IOException {
        return Json.parser(new ByteArrayInputStream(json.getBytes(UTF_8)) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
                return super.read(into, offset, Math.min(length, most));
            }
        });
    }

    private static String value(Random random, int depth) {
        int kind = depth == 0 ? 0 : random.nextInt(3);
        Stream<String> parts = Stream.generate(() -> value(random, depth - 1)).limit(random.nextInt(4));
        return switch (kind) {
            case 0 -> PLAIN.get(random.nextInt(PLAIN.size()));
            case 1 -> parts.collect(Collectors.joining(", ", "[", "]"));
            default -> parts.map(part -> "\"k}\": " + part).collect(Collectors.joining(",", "{", " }"));
        };
    }
}
