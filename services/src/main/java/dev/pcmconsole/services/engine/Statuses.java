package dev.pcmconsole.services.engine;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.model.fleet.SourceStatusBuilder;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.secret.Redactor;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.SourceType;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** Makes the status of a source. */
public final class Statuses {
    private Statuses() {}

    public static SourceStatus loading(Connection connection) {
        SourceType type = connection.type();
        return SourceStatusBuilder.builder()
                .name(connection.name())
                .type(type.name())
                .address(connection.address())
                .role(type.role())
                .feeds(type.feeds())
                .followed(connection.followed())
                .readOnly(connection.readOnly())
                .state(SourceState.LOADING)
                .overdueAfter(overdueAfter(connection))
                .build();
    }

    /** Three of its rounds and a timeout. */
    public static Duration overdueAfter(Connection connection) {
        return connection.refresh().multipliedBy(3).plus(connection.timeout());
    }

    static SourceStatus answered(SourceStatus before, Report report, Redactor redactor) {
        return SourceStatusBuilder.builder(before)
                .state(report.problems().isEmpty() ? SourceState.OK : SourceState.PARTIAL)
                .messages(report.problems().stream().map(redactor::message).toList())
                .notes(report.notes().stream().map(redactor::message).toList())
                .taskCaveats(
                        report.taskCaveats().stream().map(redactor::message).toList())
                .version(report.version())
                .lastGood(report.time())
                .failingSince(null)
                .build();
    }

    static SourceStatus failed(SourceStatus before, SourceException failure, Instant now) {
        return SourceStatusBuilder.builder(before)
                .state(failure.state())
                .messages(List.of(failure.reason()))
                .failingSince(requireNonNullElse(before.failingSince(), now))
                .build();
    }

    static SourceStatus noted(SourceStatus before, Message note) {
        return SourceStatusBuilder.builder(before)
                .notes(Stream.concat(before.notes().stream(), Stream.of(note))
                        .distinct()
                        .toList())
                .build();
    }
}
