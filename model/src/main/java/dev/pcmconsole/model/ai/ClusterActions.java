package dev.pcmconsole.model.ai;

import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Action;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Changes to the clusters of a REST coordinator. */
public final class ClusterActions {
    private ClusterActions() {}

    /** Its target is the adapter's connection. */
    public record Add(Adapter adapter, Map<ClusterField, String> fields) implements Action {
        @Override
        public String id() {
            return "cluster.add";
        }

        @Override
        public Message title() {
            return Message.of("rest.action.addCluster");
        }

        @Override
        public List<Fact> details() {
            return Stream.concat(Stream.of(new Fact("adapter", adapter.name())), facts(fields).stream())
                    .toList();
        }

        @Override
        public String toString() {
            return "Add" + details();
        }
    }

    /** Holds only what the operator changed. All else in the record goes back as the coordinator has it. */
    public record Edit(Map<ClusterField, String> changes) implements Action {
        @Override
        public String id() {
            return "cluster.edit";
        }

        @Override
        public Message title() {
            return Message.of("rest.action.editCluster");
        }

        @Override
        public List<Fact> details() {
            return facts(changes);
        }

        @Override
        public String toString() {
            return "Edit" + details();
        }
    }

    public record Remove() implements Action {
        @Override
        public String id() {
            return "cluster.remove";
        }

        @Override
        public Message title() {
            return Message.of("rest.action.removeCluster");
        }
    }

    /** Says that a secret was set, and never shows its value. An address loses its user, password and query. */
    private static List<Fact> facts(Map<ClusterField, String> fields) {
        return new TreeMap<>(fields)
                .entrySet().stream()
                        .map(entry -> new Fact(
                                entry.getKey().key(),
                                switch (entry.getKey()) {
                                    case SERVER, MONITOR_SERVER -> bareAddress(entry.getValue());
                                    default -> entry.getKey().secret() ? "••••" : entry.getValue();
                                }))
                        .toList();
    }

    /** The address without its user, password and query, which may be secrets. */
    public static String bareAddress(String address) {
        return address.strip().replaceFirst("^(\\w+://)?[^/]*@", "$1").replaceFirst("\\?.*", "");
    }
}
