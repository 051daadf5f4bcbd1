package dev.pcmconsole.app.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.app.bench.SoakVerdict.Growth;
import dev.pcmconsole.app.bench.SoakVerdict.Sample;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SoakVerdictTest {
    private static final long HEAP = 300_000_000;
    private static final long HISTORY = SoakVerdict.HISTORY_BYTES + SoakVerdict.ONE_WRITE;

    @Test
    void growthInTheFirstHalfAndOneOddSamplePass() {
        assertThat(failures(300, round -> {
                    long extra = Math.min(round, 150) + (round == 270 ? 50 : 0);
                    return new Sample(round, HEAP + extra * 1_000_000, 40 + extra, 130 + extra, HISTORY);
                }))
                .isEmpty();
    }

    @Test
    void oneMoreThreadOrFileInTheLastQuarterFails() {
        assertThat(failures(300, round -> new Sample(round, HEAP, round > 225 ? 41 : 40, 130, HISTORY)))
                .containsExactly(Growth.THREADS);
        assertThat(failures(300, round -> new Sample(round, HEAP, 40, round > 225 ? 131 : 130, HISTORY)))
                .containsExactly(Growth.FILES);
    }

    @Test
    void aHundredKilobytesARoundFailThoughTheyAreUnderFivePercent() {
        assertThat(failures(300, round -> new Sample(round, HEAP + round * 100_000, 40, 130, HISTORY)))
                .containsExactly(Growth.HEAP);
    }

    @Test
    void fivePercentFailThoughTheyAreLittleARound() {
        assertThat(failures(10_000, round -> new Sample(round, HEAP + round * 10_000, 40, 130, HISTORY)))
                .containsExactly(Growth.HEAP);
    }

    @Test
    void oneLowHeapInEachQuarterHidesNoGrowth() {
        assertThat(failures(
                        300, round -> new Sample(round, round % 75 == 0 ? HEAP : HEAP + round * 100_000, 40, 130, 1)))
                .containsExactly(Growth.HEAP);
    }

    @Test
    void aHistoryOverItsBoundFails() {
        assertThat(failures(300, round -> new Sample(round, HEAP, 40, 130, HISTORY + 1)))
                .containsExactly(Growth.HISTORY);
    }

    private static Set<Growth> failures(long rounds, LongFunction<Sample> after) {
        return SoakVerdict.of(LongStream.rangeClosed(1, 20)
                        .mapToObj(sample -> after.apply(rounds * sample / 20))
                        .toList())
                .failures();
    }
}
