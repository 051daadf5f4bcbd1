package dev.pcmconsole.services.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RepairedUtf8Test {
    private static final String[] PIECES =
            "61 6162636465666768696a c3bc e8aead f09f9880 e8ae f09f98 80 c0 c1bf e080 eda080 f490 f5 ff 22".split(" ");

    @Test
    void anyBytesInAnyPiecesBecomeTheTextThatTheJdkReads() throws IOException {
        Random random = new Random(1);
        for (int round = 0; round < 2000; round++) {
            ByteArrayOutputStream given = new ByteArrayOutputStream();
            random.ints(round % 200 == 0 ? 9000 : random.nextInt(12), 0, PIECES.length)
                    .forEach(piece -> given.writeBytes(HexFormat.of().parseHex(PIECES[piece])));
            int most = 1 + random.nextInt(round % 400 == 0 ? 20_000 : 12);
            InputStream slow = new ByteArrayInputStream(given.toByteArray()) {
                @Override
                public synchronized int read(byte[] into, int offset, int length) {
                    return super.read(into, offset, Math.min(length, most));
                }
            };

            String repaired = UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(new RepairedUtf8(slow).readAllBytes()))
                    .toString();

            // The JDK gives one mark for an encoded surrogate, where Unicode recommends three.
            assertThat(repaired.replaceAll("\uFFFD+", "?"))
                    .isEqualTo(given.toString(UTF_8).replaceAll("\uFFFD+", "?"));
        }
    }

    @Test
    void itGivesWhatHasComeWithoutWaitingForMore() throws IOException {
        InputStream watch = new ByteArrayInputStream(HexFormat.of().parseHex("7b7de8")) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
                assertThat(available()).isPositive();
                return super.read(into, offset, length);
            }
        };

        assertThat(new RepairedUtf8(watch).read(new byte[100])).isEqualTo(2);
    }
}
