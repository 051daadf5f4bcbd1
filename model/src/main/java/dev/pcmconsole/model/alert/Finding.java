package dev.pcmconsole.model.alert;

import dev.pcmconsole.model.Buildable;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.ParticipantRef;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One cause of trouble, as one reading shows it.
 *
 * @param id the rule and the cause: the same in every reading, and on every console with this configuration
 * @param since the evidence's own time, where it has one
 * @param tenants those whom it hits
 * @param members the keys of the rows that are its evidence, or the first few hundred
 * @param sources the sources that must be heard before it can be called over
 */
@Buildable
public record Finding(
        String id,
        AlertRule rule,
        Severity severity,
        String subject,
        Message headline,
        Message detail,
        @Nullable Instant since,
        @Nullable Link link,
        @Nullable ParticipantRef participant,
        List<String> tenants,
        List<String> members,
        List<String> sources) {

    /** The key of its rule, or the {@code alertname} that an Alertmanager gives it. */
    public @Nullable String ruleName() {
        return rule == AlertRule.ALERTMANAGER ? Names.blankToNull(ForeignRules.nameIn(id)) : rule.key();
    }

    /** That of its rule, or for an Alertmanager's alert that of the row which it is about. */
    public Board board() {
        if (rule != AlertRule.ALERTMANAGER || link == null) {
            return rule.board();
        }
        return switch (link.kind()) {
            case GPUS -> Board.GPUS;
            case NODES -> Board.NODES;
            case SERVING -> Board.SERVING;
            case TASKS -> Board.QUEUES;
            default -> Board.FEDERATION;
        };
    }
}
