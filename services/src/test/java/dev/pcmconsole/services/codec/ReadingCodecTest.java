package dev.pcmconsole.services.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.gpu.FrameRing;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuBuilder;
import dev.pcmconsole.model.gpu.GpuFrame;
import dev.pcmconsole.model.gpu.GpuMetric;
import dev.pcmconsole.model.merge.Claim;
import dev.pcmconsole.model.merge.Reading;
import dev.pcmconsole.model.site.Node;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadingCodecTest {
    private static final String STATUS = "'status': {'name': 'lab', 'role': 'SCHEDULER', 'state': 'OK'}";

    @Property(tries = 150, seed = "5")
    void anyReadingMakesTheRoundTrip(@ForAll long seed, @ForAll boolean full) throws IOException {
        Reading reading = new RandomValues(seed, full).of(Reading.class);

        assertThat(ReadingCodec.decode(ReadingCodec.encode(reading))).isEqualTo(reading);
    }

    @Property(tries = 150, seed = "6")
    void anyFramesMakeTheRoundTrip(@ForAll long seed) throws IOException {
        FrameRing ring = new RandomValues(seed, false).of(FrameRing.class);

        assertThat(ReadingCodec.decodeFrames(ReadingCodec.encode(ring)))
                .isEqualTo(ring)
                .usingRecursiveComparison()
                .withComparatorForType(Double::compare, Double.class)
                .isEqualTo(ring);
    }

    @Property(tries = 200, seed = "7")
    void damagedBytesAreReadOrRefusedButNeverCrash(@ForAll long seed, @ForAll boolean frames) {
        RandomValues values = new RandomValues(seed, true);
        byte[] bytes = frames
                ? ReadingCodec.encode(values.of(FrameRing.class))
                : ReadingCodec.encode(values.of(Reading.class));
        Random random = new Random(seed);
        bytes[random.nextInt(bytes.length)] = (byte) "0-9\"x[{,".charAt(random.nextInt(8));

        assertThat(catchThrowable(frames ? () -> ReadingCodec.decodeFrames(bytes) : () -> ReadingCodec.decode(bytes)))
                .matches(failure -> failure == null || failure instanceof IOException);
    }

    @Test
    void readsWhatAnotherReleaseWrote() throws IOException {
        Reading reading = ReadingCodec.decode(json("""
                {'version': 1, 'later': [1], 'reading': {
                  'status': {'name': 'lab', 'role': 'SCHEDULER', 'state': 'OK', 'feeds': ['NODES', 'COMETS'],
                    'notes': [['a.b', 2, {'long': '3'}, {'millis': 1500}, {'colour': 'red'}]]},
                  'report': {'time': '2026-03-02T08:00:00Z', 'comets': [{}],
                    'nodes': [{'participant': {'key': 'lab', 'name': 'Lab'}, 'name': 'n1', 'state': 'MELTING'}],
                    'gpus': [{'key': 'a', 'provenance': {'NOISE': {'source': 'x'}}}]}}}"""));

        assertThat(reading.status().feeds()).containsExactly(RowKind.NODES);
        assertThat(reading.status().notes())
                .containsExactly(Message.of("a.b", 2, 3L, Duration.ofMillis(1500), "{\"colour\":\"red\"}"));
        assertThat(reading.claims()).isEmpty();
        assertThat(reading.report())
                .isEqualTo(Report.at(Instant.parse("2026-03-02T08:00:00Z"))
                        .nodes(List.of(Node.named(new ParticipantRef("lab", "Lab"), "n1")
                                .build()))
                        .gpus(List.of(GpuBuilder.builder().key("a").build()))
                        .build());
        assertThat(reading.report().nodes()).isUnmodifiable();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "{'reading': 7, 'version': 2} | format version 2",
                "{'reading': {" + STATUS + "}} | no format version",
                "null | no format version",
                "{'version': 1, 'frames': []} | no reading",
                "{'version': 1, 'reading': {" + STATUS + ", 'report': {}}} | Report.time is missing",
                "{'version': 1, 'reading': {'status': {'notes': [[]]}}} | no key",
                "{'version': 1, 'reading': { | end-of-input"
            })
    void namesWhyItRefuses(String text, String cause) {
        assertThatIOException()
                .isThrownBy(() -> ReadingCodec.decode(json(text)))
                .withMessageContaining(cause);
    }

    @Test
    void halfASurrogatePairSpoilsOnlyItself() throws IOException {
        SourceStatus status = new RandomValues(1, true).of(SourceStatus.class);
        byte[] bytes =
                ReadingCodec.encode(new Reading(status, null, List.of(new Claim("lab", null, Map.of("a\ud800", "b")))));

        assertThat(ReadingCodec.decode(bytes).claims().get(0).selector()).isEqualTo(Map.of("a?", "b"));
    }

    @Test
    void framesOfTheSameCardsShareOneIndexAgain() throws IOException {
        List<Gpu> cards = List.of(
                GpuBuilder.builder().key("card-a").utilizationPercent(12.5).build());
        Duration period = Duration.ofSeconds(30);
        FrameRing ring =
                FrameRing.EMPTY.add(Instant.EPOCH, period, cards).add(Instant.EPOCH.plus(period), period, cards);

        byte[] bytes = ReadingCodec.encode(ring);
        List<GpuFrame> frames = ReadingCodec.decodeFrames(bytes).frames();

        assertThat(new String(bytes, UTF_8)).containsOnlyOnce("card-a").doesNotContain("POWER");
        assertThat(frames.get(1).cards()).isSameAs(frames.get(0).cards());
        assertThat(frames.get(1).value(0, GpuMetric.LOAD)).isEqualTo(12.5);
    }

    private static byte[] json(String singleQuoted) {
        return singleQuoted.replace('\'', '"').getBytes(UTF_8);
    }
}
