package dev.pcmconsole.services.pcmgrpc;

import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.MessageOrBuilder;
import dev.pcmconsole.model.Fact;
import dev.pcmconsole.services.pcm.WireValues;
import dev.pcmconsole.services.pcmwire.NodeAvailInfo;
import dev.pcmconsole.services.pcmwire.NodePhyInfo;
import dev.pcmconsole.services.secret.Masking;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lists every field of a record that is set, under its name on the wire, with secrets masked. */
final class RecordFacts {
    private RecordFacts() {}

    static List<Fact> participant(Site site) {
        List<Fact> facts = new ArrayList<>(of(site.registered()));
        ParticipantRows.labels(site.registered())
                .forEach((key, value) -> facts.add(new Fact("labelInfo." + key, value)));
        facts.addAll(under("available.", site.capacity()));
        facts.addAll(under("heartbeat.", site.heartbeat()));
        return facts;
    }

    static List<Fact> node(Site site, String name) {
        List<Fact> facts =
                new ArrayList<>(under("", named(site.registered().getNodeInfoList(), NodePhyInfo::getNodeName, name)));
        facts.addAll(under("available.", named(site.nodeFigures(), NodeAvailInfo::getNodeName, name)));
        return facts;
    }

    static List<Fact> queue(Site site, String name) {
        return under("", named(site.registered().getQueueInfoList(), QueueRows::nameOf, name));
    }

    static List<Fact> of(MessageOrBuilder record) {
        return under("", record);
    }

    private static <T> @Nullable T named(List<T> records, Function<T, String> nameOf, String name) {
        return WireValues.byName(records, nameOf, () -> {}).get(name);
    }

    private static List<Fact> under(String prefix, @Nullable MessageOrBuilder record) {
        if (record == null) {
            return List.of();
        }
        return record.getAllFields().keySet().stream()
                .map(field -> new Fact(prefix + field.getName(), value(record, field)))
                .toList();
    }

    private static String value(MessageOrBuilder record, FieldDescriptor field) {
        // Nodes and queues have records of their own, and there may be thousands.
        if (field.isRepeated()) {
            return Integer.toString(record.getRepeatedFieldCount(field));
        }
        Object value = record.getField(field);
        String text = value instanceof Integer unsigned ? Integer.toUnsignedString(unsigned) : value.toString();
        return switch (field.getName()) {
            case "environment" -> Masking.MASK;
            case "yamlString" -> Manifests.masked(text);
            case "address", "RpcAddress", "MetricsUrl" -> requireNonNullElse(ParticipantRows.address(text), "");
            default -> Masking.fact(field.getName(), text).value();
        };
    }
}
