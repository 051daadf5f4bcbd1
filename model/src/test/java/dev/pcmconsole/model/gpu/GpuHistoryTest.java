package dev.pcmconsole.model.gpu;

import static dev.pcmconsole.model.Sketch.NOW;
import static dev.pcmconsole.model.Sketch.ago;
import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GpuHistoryTest {
    @Test
    void aWarningConcernsOnlyTheCardsAndTheTimeOfItsFrames() {
        Message warning = Message.verbatim("a store is away");
        GpuFrame.Builder frame =
                new GpuFrame.Builder(Instant.ofEpochSecond(100), Duration.ofMinutes(1), new CardIndex(List.of()));
        frame.warn(List.of(warning));
        GpuHistory history = new GpuHistory(Map.of("east", new FrameRing(List.of(frame.build()))));
        BiFunction<String, Integer, List<Message>> warnings = (source, from) -> history.warnings(
                List.of(GpuBuilder.builder()
                        .key("a")
                        .origins(List.of(new Origin(source, "a")))
                        .build()),
                GpuMetric.LOAD,
                Instant.ofEpochSecond(from),
                Instant.ofEpochSecond(200));

        assertThat(warnings.apply("east", 100)).containsExactly(warning);
        assertThat(warnings.apply("east", 101)).isEmpty();
        assertThat(warnings.apply("west", 100)).isEmpty();
    }

    private static final Duration MINUTE = Duration.ofMinutes(1);
    private static final Gpu IDLE = held(card("a", 0.0));

    private FrameRing ring = FrameRing.EMPTY;

    @Test
    void anOutageAndAMissingValueAreGapsButOneLatePollIsNot() {
        record(20, 20, card("a", 10.0));
        record(18, 18, card("a", 20.0));
        record(2, 2, card("a", 30.0));
        record(1, 1, card("a", null));
        record(0, 0, card("a", 0.0));

        Series load = history().mean(List.of(IDLE), GpuMetric.LOAD);

        assertThat(values(load)).containsExactly(10.0, 20.0, NaN, 30.0, NaN, 0.0);
        assertThat(load.valueAt(ago(10).toEpochMilli(), 5000)).isNaN();
        assertThat(load.valueAt(ago(20).toEpochMilli() + 30_000, 5000)).isEqualTo(10.0);
        assertThat(load.valueAt(ago(30).toEpochMilli(), 5000)).isNaN();
        assertThat(load.statistics().getCount()).isEqualTo(4);
    }

    @Test
    void theMeanIsOverTheCardsMeasuredAtEachInstant() {
        record(2, 2, card("a", 10.0));
        record(1, 1, card("a", 10.0), card("b", 30.0));
        record(0, 0, card("b", 30.0));

        assertThat(values(history().mean(List.of(card("a", null), card("b", null)), GpuMetric.LOAD)))
                .containsExactly(10.0, 20.0, 30.0);
    }

    @Test
    void theMeanGoesOnWhenTheSourceWithTheMostHistoryIsLost() {
        record(60, 20, card("a", 10.0));
        FrameRing lost = ring;
        ring = FrameRing.EMPTY;
        record(30, 0, card("b", 30.0));
        Gpu other = GpuBuilder.builder(card("b", null))
                .origins(List.of(new Origin("second", "")))
                .build();

        Series load = new GpuHistory(Map.of("cards", lost, "second", ring)).mean(List.of(IDLE, other), GpuMetric.LOAD);

        assertThat(Stream.of(50, 25, 0).map(minutes -> load.valueAt(ago(minutes).toEpochMilli(), 0)))
                .containsExactly(10.0, 20.0, 30.0);
        assertThat(values(load)).doesNotContain(NaN);
    }

    @Test
    void aRingHoldsAnHourAndAFewHundredFramesAtAnyPace() {
        for (int second = 0; second <= 2 * 3600; second++) {
            ring = ring.add(NOW.plusSeconds(second), Duration.ofSeconds(1), List.of(IDLE));
        }

        assertThat(ring.frames()).hasSizeBetween(440, 460);
        assertThat(ring.frames().get(0).millis())
                .isGreaterThanOrEqualTo(NOW.plusSeconds(3600).toEpochMilli());
        assertThat(values(history().mean(List.of(IDLE), GpuMetric.LOAD))).containsOnly(0.0);
    }

    @Test
    void aClockSetBackLeavesNoFramesInTheFuture() {
        record(10, 0, IDLE);
        record(8, 8, IDLE);

        assertThat(ring.frames()).extracting(GpuFrame::millis).isSorted().hasSize(3);
    }

    @Test
    void theServersPastFillsOnlyTheHoles() {
        record(10, 0, card("a", 50.0));
        List<GpuFrame> past = ring.frames();
        ring = FrameRing.EMPTY;
        record(10, 9, card("a", 1.0));
        assertThat(ring.missingSince(ago(8))).isNull();
        assertThat(ring.missingSince(NOW)).isEqualTo(ago(9));
        record(0, 0, card("a", 2.0));

        ring = ring.fill(past);

        assertThat(values(history().mean(List.of(IDLE), GpuMetric.LOAD)))
                .startsWith(1.0, 1.0, 50.0)
                .endsWith(50.0, 2.0)
                .doesNotContain(NaN);
    }

    @Test
    void aValueTooLargeToKeepIsMissingAndNotWrapped() {
        record(
                0,
                0,
                GpuBuilder.builder(IDLE)
                        .powerWatts(1e9)
                        .memoryUsedBytes(288L << 30)
                        .build());

        assertThat(ring.frames().get(0).value(0, GpuMetric.POWER)).isNaN();
        assertThat(ring.frames().get(0).value(0, GpuMetric.MEMORY)).isEqualTo((double) (288L << 30));
    }

    @Test
    void aCardIsIdleSinceItsLastWorkOnceThatIsAQuarterOfAnHourAgo() {
        record(40, 17, held(card("a", 70.0)));
        record(16, 2, IDLE);
        assertThat(history().idleSince(IDLE, null)).isNull();

        record(1, 0, IDLE);
        assertThat(history().idleSince(IDLE, null)).isEqualTo(ago(16));
    }

    @Test
    void missingValuesAreNeverIdle() {
        record(40, 1, held(card("a", null)));
        record(0, 0, IDLE);

        assertThat(history().idleSince(IDLE, null)).isNull();
    }

    @Test
    void anOutageIsNeverIdle() {
        record(50, 20, IDLE);
        record(5, 0, IDLE);

        assertThat(history().idleSince(IDLE, null)).isNull();
    }

    @Test
    void timeBeforeACardWasHeldIsNotIdle() {
        record(50, 0, card("a", 0.0));

        assertThat(history().idleSince(IDLE, null)).isNull();
        assertThat(history().idleSince(IDLE, ago(5))).isNull();
        assertThat(history().idleSince(IDLE, ago(25))).isEqualTo(ago(25));
    }

    /** A frame a minute, between two ages in minutes. */
    private void record(int oldest, int newest, Gpu... cards) {
        for (int minutes = oldest; minutes >= newest; minutes--) {
            ring = ring.add(ago(minutes), MINUTE, List.of(cards));
        }
    }

    private GpuHistory history() {
        return new GpuHistory(Map.of("cards", ring));
    }

    private static Gpu card(String key, Double load) {
        return GpuBuilder.builder()
                .key(key)
                .utilizationPercent(load)
                .origins(List.of(new Origin("cards", "")))
                .build();
    }

    private static Gpu held(Gpu card) {
        return GpuBuilder.builder(card).owners(List.of(GpuOwner.job("1"))).build();
    }

    private static List<Double> values(Series series) {
        return IntStream.range(0, series.size()).mapToObj(series::value).toList();
    }
}
