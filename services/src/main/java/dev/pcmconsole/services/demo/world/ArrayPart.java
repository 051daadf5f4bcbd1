package dev.pcmconsole.services.demo.world;

import java.util.List;

/** A job's share of an array: all the indexes that still wait, or the one that it runs. */
public record ArrayPart(long arrayId, List<Integer> indexes, int maxRunning, boolean waiting) {
    ArrayPart only(int index) {
        return new ArrayPart(arrayId, List.of(index), maxRunning, false);
    }

    ArrayPart without(int index) {
        return new ArrayPart(arrayId, indexes.stream().filter(i -> i != index).toList(), maxRunning, true);
    }
}
