package dev.pcmconsole.model.insight;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Sketch;
import dev.pcmconsole.model.fleet.SourceState;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class PulseTest {
    private final Sketch sketch = new Sketch();
    private final Sketch.Feed hub = sketch.coordinator("hub");
    private final Sketch.Feed cards = sketch.metrics("cards");

    private Pulse after(int minutes) {
        return Pulse.of(sketch.fleet().sources(), Sketch.ago(-minutes), source -> Duration.ofMinutes(3));
    }

    @Test
    void dataIsOldWhenItsSourceFailsOrMerelyStopsReporting() {
        assertThat(after(1).state()).isEqualTo(Pulse.State.LIVE);
        assertThat(after(4).state()).isEqualTo(Pulse.State.OLD);

        hub.turn(SourceState.UNREACHABLE);
        assertThat(after(0)).isEqualTo(new Pulse(Pulse.State.PARTLY_OLD, 1, 2, Sketch.ago(5)));
        cards.turn(SourceState.ERROR);
        assertThat(after(0)).isEqualTo(new Pulse(Pulse.State.OLD, 2, 2, Sketch.ago(5)));
    }
}
