package dev.pcmconsole.services.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.Test;

class BoundedExecutorTest {
    @Test
    void startsTheNextPieceOnlyWhenOneHasEnded() {
        List<Runnable> started = new ArrayList<>();
        List<Integer> done = new ArrayList<>();
        Executor two = new BoundedExecutor(started::add, 2);
        List.of(1, 2, 3, 4).forEach(piece -> two.execute(() -> done.add(piece)));
        assertThat(started).hasSize(2);

        started.get(1).run();
        assertThat(started).hasSize(3);
        started.get(2).run();

        assertThat(done).containsExactly(2, 3);
    }

    @Test
    void givesResultsInTheOrderOfTheItems() {
        assertThat(BoundedExecutor.map("test", 2, List.of(3, 1, 2), item -> item * 10))
                .containsExactly(30, 10, 20);
    }

    @Test
    void aPieceThatThrowsCostsNoOtherItsTurn() {
        Set<Integer> done = ConcurrentHashMap.newKeySet();

        assertThatThrownBy(() -> BoundedExecutor.forEach("test", 1, List.of(0, 1, 2), item -> done.add(2 / item)))
                .hasCauseInstanceOf(ArithmeticException.class);
        assertThat(done).containsOnly(2, 1);
    }
}
