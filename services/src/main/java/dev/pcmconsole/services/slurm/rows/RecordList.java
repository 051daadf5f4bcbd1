package dev.pcmconsole.services.slurm.rows;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.slurm.transport.RecordKind;
import dev.pcmconsole.services.slurm.transport.RecordSink;
import dev.pcmconsole.services.source.Skipped;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Turns records into rows as they arrive. A record that cannot be read is skipped and counted, and spoils no other. */
public final class RecordList<T> implements RecordSink {
    private final RecordKind kind;
    private final Set<String> wanted;
    private final Mapper<T> mapper;
    private final Function<T, String> key;
    private final Map<String, T> rows = new LinkedHashMap<>();
    private final Skipped skipped;

    interface Mapper<T> {
        T map(Fields fields) throws MalformedRecord;
    }

    /** The wanted fields are separated by commas. */
    RecordList(RecordKind kind, String wanted, Mapper<T> mapper, Function<T, String> key) {
        this.kind = kind;
        this.wanted = new HashSet<>(List.of(wanted.strip().split(",\\s*", -1)));
        this.mapper = mapper;
        this.key = key;
        this.skipped = new Skipped(kind.plural());
    }

    @Override
    public RecordKind kind() {
        return kind;
    }

    @Override
    public boolean wants(String field) {
        return wanted.contains(field);
    }

    @Override
    public void take(ObjectNode record) {
        try {
            T row = mapper.map(new Fields(record, wanted));
            if (rows.putIfAbsent(key.apply(row), row) != null) {
                skipped.repeated(key.apply(row));
            }
        } catch (MalformedRecord malformed) {
            skipped.add(malformed.field());
        }
    }

    boolean has(String rowKey) {
        return rows.containsKey(rowKey);
    }

    public List<T> rows() {
        return List.copyOf(rows.values());
    }

    public Optional<Message> problem() {
        return skipped.problem();
    }
}
