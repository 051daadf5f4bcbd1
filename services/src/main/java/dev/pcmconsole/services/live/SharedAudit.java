package dev.pcmconsole.services.live;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.action.AuditEntry;
import dev.pcmconsole.services.action.AuditEntryBuilder;
import dev.pcmconsole.services.action.AuditLog;
import dev.pcmconsole.services.config.Config;
import dev.pcmconsole.services.history.HistoryException;
import dev.pcmconsole.services.history.TeamAudit;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A team's audit log. A write is recorded in this machine's file first, as without a team, and the file is then the queue of
 * what the store must get.
 */
final class SharedAudit {
    private static final int MOST_SHOWN = 50_000;

    private final AuditLog local;
    private final TeamAudit team;
    private final Supplier<Config> config;

    /** The file also has the actions of this user's other configurations, which are not the team's to see. */
    private final Set<List<String>> connections = ConcurrentHashMap.newKeySet();

    private Set<AuditEntry> delivered = Set.of();
    private long deliveredLength;
    private volatile long storedRevision;
    private volatile @Nullable Message undelivered;

    SharedAudit(AuditLog local, TeamAudit team, Supplier<Config> config) {
        this.local = local;
        this.team = team;
        this.config = config;
    }

    /** Sends what the store may lack, and learns whether others have added anything. Blocks. */
    synchronized void exchange() {
        try {
            deliver();
            storedRevision = team.revision();
        } catch (HistoryException e) {
            // The history's own problem says so, and the next call tries again.
        }
    }

    synchronized void deliver() throws HistoryException {
        long length = local.file().toFile().length();
        if (length == deliveredLength) {
            return;
        }
        AuditLog.Content file = local.read();
        if (file.failure() != null) {
            undelivered = Message.of("team.auditWaiting", file.failure());
            return;
        }
        List<AuditEntry> own = new ArrayList<>();
        // Lines may have been waiting when the file became full and was set aside.
        if (deliveredLength == 0 || length < deliveredLength) {
            local.readLastSetAside().ifPresent(older -> own.addAll(ownEntries(older)));
        }
        own.addAll(ownEntries(file));
        List<String> waiting = own.stream()
                .filter(entry -> !delivered.contains(entry))
                .map(local::lineOf)
                .toList();
        try {
            if (!waiting.isEmpty()) {
                team.add(waiting);
            }
        } catch (HistoryException e) {
            undelivered = Message.of("team.auditWaiting", e.reason());
            throw e;
        }
        undelivered = null;
        delivered = new HashSet<>(own);
        deliveredLength = length;
    }

    Optional<Message> problem() {
        return Optional.ofNullable(undelivered);
    }

    /** No I/O but for the local file's length. */
    long revision() {
        return local.file().toFile().length() + storedRevision + (undelivered == null ? 0 : 1L << 62);
    }

    /** Everyone's entries in the order of their times. While the store is away, those of this machine. Blocks. */
    AuditLog.Content read() {
        AuditLog.Content own = local.read();
        Map<AuditEntry, AuditEntry> shown = new LinkedHashMap<>();
        ownEntries(own).forEach(entry -> shown.put(entry, entry));
        int unreadable = own.unreadable();
        Message failure = Optional.ofNullable(own.failure()).or(this::problem).orElse(null);
        try {
            List<TeamAudit.Line> lines = team.newest(MOST_SHOWN);
            for (int i = lines.size() - 1; i >= 0; i--) {
                String sender = lines.get(i).addedBy();
                Optional<AuditEntry> parsed = local.parse(lines.get(i).json());
                parsed.ifPresent(entry -> shown.put(entry, signed(entry, sender)));
                unreadable += parsed.isPresent() ? 0 : 1;
            }
            if (failure == null && lines.size() == MOST_SHOWN) {
                failure = Message.of("team.auditNewest", MOST_SHOWN);
            }
        } catch (HistoryException e) {
            failure = Message.of("team.auditLocal", e.reason());
        }
        return new AuditLog.Content(
                shown.values().stream()
                        .sorted(Comparator.comparing(entry -> entry.instant().orElse(Instant.EPOCH)))
                        .toList(),
                unreadable,
                false,
                failure);
    }

    /** A console can write any name into a line, so the database's name for the sender is shown where it differs. */
    private static AuditEntry signed(AuditEntry entry, String sender) {
        return entry.user().equals(sender)
                ? entry
                : AuditEntryBuilder.builder(entry)
                        .user(entry.user() + " (" + sender + ")")
                        .build();
    }

    private List<AuditEntry> ownEntries(AuditLog.Content file) {
        config.get()
                .connections()
                .forEach(connection -> connections.add(List.of(connection.name(), connection.address())));
        return file.entries().stream()
                .filter(entry -> connections.contains(List.of(entry.connection(), entry.address())))
                .toList();
    }
}
