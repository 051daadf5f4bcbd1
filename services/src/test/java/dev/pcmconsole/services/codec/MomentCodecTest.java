package dev.pcmconsole.services.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.merge.Claim;
import dev.pcmconsole.model.site.NodeState;
import dev.pcmconsole.model.task.Task;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class MomentCodecTest {
    private record Before(String name, int gone, List<Before.Part> parts) {
        record Part(String key, String colour) {}
    }

    private record After(
            String name,
            List<After.Part> parts,
            long added,
            @Nullable Instant when,
            NodeState state) {
        record Part(String key, List<String> tags) {}
    }

    @Property(tries = 25, seed = "5")
    void anySequenceOfMomentsMakesTheRoundTrip(@ForAll long seed, @ForAll boolean full) throws IOException {
        RandomValues values = new RandomValues(seed, full);
        MomentWriter writer = new MomentWriter();
        Map<Long, SampleReader> earlier = new HashMap<>();
        Moment moment = values.of(Moment.class);
        for (long segment = 1; segment <= 2; segment++) {
            writer.beginSegment(segment);
            MomentReader readings = new MomentReader(MessageJson.Check.NONE);
            SampleReader samples = new SampleReader(segment, MessageJson.Check.NONE);
            for (int step = 0; step < 4; step++) {
                MomentWriter.Bytes bytes = writer.write(moment).orElse(null);
                if (bytes != null) {
                    readings.apply(bytes.readings.toByteArray());
                    samples.apply(bytes.samples);
                }
                assertThat(readings.current(samples, earlier)).isEqualTo(moment);
                assertThat(writer.write(moment)).isEmpty();
                moment = values.changed(moment, Moment.class);
            }
            earlier.put(segment, samples);
        }
    }

    @Property(tries = 150, seed = "7")
    void damagedBytesAreReadOrRefusedButNeverCrash(@ForAll long seed, @ForAll boolean frames) {
        MomentWriter writer = new MomentWriter();
        MomentWriter.Bytes bytes =
                writer.write(new RandomValues(seed, true).of(Moment.class)).orElseThrow();
        Random random = new Random(seed);
        byte[] stored = bytes.readings.toByteArray();
        byte[] target = frames ? bytes.samples : stored;
        target[random.nextInt(target.length)] = (byte) "0-9\"x[{,".charAt(random.nextInt(8));
        MomentReader readings = new MomentReader(MessageJson.Check.NONE);
        SampleReader samples = new SampleReader(0, MessageJson.Check.NONE);

        Throwable failure = catchThrowable(() -> {
            readings.apply(stored);
            samples.apply(bytes.samples);
            readings.current(samples, Map.of());
        });

        assertThat(failure).matches(any -> any == null || any instanceof IOException);
    }

    @Test
    void changesStayReadableWhenRecordsGainAndLoseComponents() throws IOException {
        Before first = new Before("a", 1, List.of(new Before.Part("p", "red")));
        Before second = new Before("b", 2, List.of(new Before.Part("p", "blue"), new Before.Part("q", "green")));
        DiffReader<After> reader = new DiffReader<>(After.class, MessageJson.Check.NONE);

        reader.apply(DiffWriter.write(null, first).toByteArray());
        reader.apply(DiffWriter.write(first, second).toByteArray());

        assertThat(reader.current())
                .isEqualTo(new After(
                        "b",
                        List.of(new After.Part("p", List.of()), new After.Part("q", List.of())),
                        0,
                        null,
                        NodeState.UNKNOWN));
    }

    @Test
    void aConstantOfALaterReleaseCountsAsMissing() throws IOException {
        DiffReader<SourceStatus> reader = new DiffReader<>(SourceStatus.class, MessageJson.Check.NONE);
        reader.apply(json("""
                {'role': [[0], ['SCHEDULER']], 'state': [[0], ['OK']], 'feeds': [[0], [['NODES', 'COMETS']]],
                 'notes': [[0], [[['a.b', 2, {'long': '3'}, {'millis': 1500}, {'colour': 'red'}]]]]}"""));

        assertThat(reader.current().feeds()).containsExactly(RowKind.NODES);
        assertThat(reader.current().notes())
                .containsExactly(Message.of("a.b", 2, 3L, Duration.ofMillis(1500), "{\"colour\":\"red\"}"))
                .isUnmodifiable();

        reader.apply(json("{'role': [[0], ['ORACLE']]}"));
        assertThatIOException().isThrownBy(reader::current).withMessageContaining("SourceStatus.role is missing");
    }

    @Test
    void halfASurrogatePairSpoilsOnlyItself() throws IOException {
        DiffReader<Claim> reader = new DiffReader<>(Claim.class, MessageJson.Check.NONE);

        reader.apply(DiffWriter.write(null, new Claim("lab", null, Map.of("a\ud800", "b")))
                .toByteArray());

        assertThat(reader.current().selector()).isEqualTo(Map.of("a?", "b"));
    }

    @Property(tries = 100, seed = "8")
    void anyTaskMakesTheRoundTrip(@ForAll long seed, @ForAll boolean full) throws IOException {
        Task task = new RandomValues(seed, full).of(Task.class);

        assertThat(TaskCodec.decode(TaskCodec.encode(task))).isEqualTo(task);
    }

    private static byte[] json(String singleQuoted) {
        return singleQuoted.replace('\'', '"').getBytes(UTF_8);
    }
}
