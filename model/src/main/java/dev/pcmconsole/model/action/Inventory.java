package dev.pcmconsole.model.action;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The nodes and queues that a registration states. Each is added, or changed if the record has one of its name.
 *
 * @param nodes by a name or a hostlist
 */
public record Inventory(Map<String, Map<NodeFact, String>> nodes, Map<String, Map<QueueFact, String>> queues) {
    public static final Inventory NONE = new Inventory(Map.of(), Map.of());

    /** Something that a line can state as {@code word=value}. */
    public interface Word {
        String word();

        /** What a value must match. */
        default String form() {
            return ".+";
        }
    }

    public enum NodeFact implements Word {
        OS("os"),
        OS_VERSION("osVersion"),
        ARCHITECTURE("arch"),
        PROCESSOR("cpu"),
        FREQUENCY("frequency");

        private final String word;

        NodeFact(String word) {
            this.word = word;
        }

        @Override
        public String word() {
            return word;
        }
    }

    public enum QueueFact implements Word {
        DESCRIPTION("description"),
        HOSTS("hosts"),
        NODES("nodes"),
        FREE_NODES("freeNodes"),
        CPUS("cpus"),
        FREE_CPUS("freeCpus"),
        GPUS("gpus"),
        DCUS("dcus"),
        MIN_NODES("minNodes"),
        MAX_NODES("maxNodes"),
        MIN_CPUS("minCpus"),
        MAX_CPUS_PER_USER("maxCpusPerUser"),
        MAX_CPUS_PER_NODE("maxCpusPerNode"),
        MAX_GPUS_PER_JOB("maxGpusPerJob"),
        MAX_DCUS_PER_JOB("maxDcusPerJob"),
        WALL_TIME("wallTime"),
        RATE("rate");

        private final String word;

        QueueFact(String word) {
            this.word = word;
        }

        @Override
        public String word() {
            return word;
        }

        @Override
        public String form() {
            return switch (this) {
                case DESCRIPTION, HOSTS -> ".+";
                case WALL_TIME -> "(\\d{1,4}-)?\\d{1,6}:[0-5]\\d:[0-5]\\d|unlimit";
                case RATE -> "\\d{1,9}(\\.\\d{1,9})?";
                default -> word.startsWith("max") ? "\\d{1,9}|unlimit" : "\\d{1,9}";
            };
        }
    }

    /** As they would be typed, for the confirmation and the audit log. */
    static <W extends Word> Stream<String> lines(Map<String, Map<W, String>> stated) {
        return stated.entrySet().stream()
                .map(line -> line.getKey()
                        + line.getValue().entrySet().stream()
                                .map(pair -> " " + pair.getKey().word() + "=" + pair.getValue())
                                .collect(Collectors.joining()));
    }
}
