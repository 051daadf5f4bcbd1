package dev.pcmconsole.model.alert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Sketch;
import dev.pcmconsole.model.gpu.GpuFault;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class RotationTest {
    private final Rotation rotation =
            new Rotation(List.of(Board.QUEUES, Board.SERVING, Board.GPUS), Duration.ofSeconds(30), Sketch.NOW);

    private Board at(int seconds, Board... empty) {
        rotation.tick(Sketch.NOW.plusSeconds(seconds), board -> !List.of(empty).contains(board));
        return rotation.current();
    }

    private static List<Alert> faultyCard() {
        Sketch sketch = new Sketch();
        sketch.metrics("cards").card("a", "n1", 0.0).faults(List.of(new GpuFault(GpuFault.Kind.ECC, 1L)));
        return AlertBook.once(sketch.fleet(), Thresholds.DEFAULT).alerts();
    }

    @Test
    void boardsTakeTurnsInOrderAndAnEmptyOneIsPassedOver() {
        assertThat(List.of(at(29), at(30), at(60), at(90), at(120, Board.SERVING)))
                .containsExactly(Board.QUEUES, Board.SERVING, Board.GPUS, Board.QUEUES, Board.GPUS);
    }

    @Test
    void aPauseHoldsTheBoard() {
        rotation.togglePause(Sketch.NOW);
        assertThat(at(500)).isEqualTo(Board.QUEUES);

        rotation.togglePause(Sketch.NOW.plusSeconds(500));
        assertThat(List.of(at(529), at(530))).containsExactly(Board.QUEUES, Board.SERVING);
    }

    @Test
    void aNewCriticalAlertBringsItsBoardForwardOnce() {
        rotation.see(faultyCard(), Sketch.NOW.plusSeconds(100));
        assertThat(List.of(at(129), at(130))).containsExactly(Board.GPUS, Board.QUEUES);

        rotation.see(faultyCard(), Sketch.NOW.plusSeconds(131));
        assertThat(rotation.current()).isEqualTo(Board.QUEUES);
    }

    @Test
    void aWallWithoutTheNodesBoardTurnsToTheFederationForACriticalNode() {
        Alert card = faultyCard().get(0);
        List<Alert> down = List.of(AlertBuilder.builder(card)
                .finding(FindingBuilder.builder(card.finding())
                        .rule(AlertRule.NODE_DOWN)
                        .build())
                .build());
        Rotation released = new Rotation(List.of(Board.GPUS, Board.FEDERATION), Duration.ofSeconds(30), Sketch.NOW);
        Rotation all = new Rotation(WallPlan.DEFAULT.boards(), Duration.ofSeconds(30), Sketch.NOW);

        released.see(down, Sketch.NOW.plusSeconds(100));
        all.see(down, Sketch.NOW.plusSeconds(100));

        assertThat(List.of(released.current(), all.current())).containsExactly(Board.FEDERATION, Board.NODES);
    }

    @Test
    void whatIsWrongAtTheStartIsNotNew() {
        rotation.see(faultyCard(), Sketch.NOW.plusSeconds(2));
        rotation.see(faultyCard(), Sketch.NOW.plusSeconds(100));

        assertThat(rotation.current()).isEqualTo(Board.QUEUES);
    }
}
