package dev.pcmconsole.services.demo.slurm;

import dev.pcmconsole.services.demo.plan.GpuModel;
import dev.pcmconsole.services.demo.plan.Pool;
import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntFunction;

/** Slurm's compact strings for sets of numbers, hosts and cards. */
final class Notation {
    private Notation() {}

    /** Rising numbers as in {@code 0-3,7}. */
    static String ranges(List<Integer> numbers, IntFunction<String> format) {
        StringJoiner text = new StringJoiner(",");
        int first = 0;
        for (int i = 0; i < numbers.size(); i++) {
            if (i + 1 == numbers.size() || numbers.get(i + 1) != numbers.get(i) + 1) {
                String start = first == i ? "" : format.apply(numbers.get(first)) + "-";
                text.add(start + format.apply(numbers.get(i)));
                first = i + 1;
            }
        }
        return text.toString();
    }

    static String hosts(Pool pool, List<Integer> indexes) {
        if (indexes.size() < 2) {
            return indexes.isEmpty() ? "" : pool.nodeName(indexes.get(0));
        }
        return pool.prefix() + "[" + ranges(indexes, pool::number) + "]";
    }

    /** The cards of a bit set, as in {@code gpu:a100:2(IDX:0,3)}. */
    static String cards(GpuModel model, int cards) {
        List<Integer> indexes =
                BitSet.valueOf(new long[] {cards}).stream().boxed().toList();
        String detail = indexes.isEmpty() ? "N/A" : ranges(indexes, Integer::toString);
        return "gpu:" + model.shortName() + ":" + indexes.size() + "(IDX:" + detail + ")";
    }

    static String tres(Pool pool, int cpus, int nodes) {
        return "cpu=" + cpus + ",mem=" + pool.memoryMiB(cpus) + "M,node=" + nodes + ",billing=" + cpus;
    }
}
