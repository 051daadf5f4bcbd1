package dev.pcmconsole.services.pcmgrpc;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.http.ClientTls;
import dev.pcmconsole.services.http.NetworkFailures;
import dev.pcmconsole.services.http.ProxyServer;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.source.SourceException;
import io.grpc.Deadline;
import io.grpc.Status;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Says in plain words why an rpc on one channel failed. */
record RpcFailures(
        Connection connection,
        @Nullable ProxyServer proxy,
        @Nullable ClientTls tls) {
    /** The server answers, but has no such rpc. That is not an outage. */
    static final class NotOffered extends SourceException {
        private static final long serialVersionUID = 1;

        NotOffered(String rpc) {
            super(SourceState.ERROR, Message.of("grpc.notOffered", rpc));
        }
    }

    SourceException explain(String rpc, Status status, Deadline deadline) {
        String text = requireNonNullElse(status.getDescription(), "");
        String code = status.getCode().name();
        if (status.getCode() == Status.Code.UNAUTHENTICATED || status.getCode() == Status.Code.PERMISSION_DENIED) {
            return SourceException.unauthorized(Message.of("grpc.refusedCredentials", rpc, code));
        }
        if (proxy != null && text.startsWith("Response returned from proxy")) {
            return NetworkFailures.explain(status.asException(), connection, proxy);
        }
        if (text.startsWith("HTTP status code")) {
            return SourceException.error(Message.of("grpc.webServer", connection.hostAndPort(), firstLine(text)));
        }
        if (text.startsWith("Invalid protobuf") || text.startsWith("Failed to read message")) {
            return SourceException.error(Message.of("grpc.malformed", rpc));
        }
        if (text.contains("exceeds maximum size")) {
            return SourceException.error(Message.of("source.tooLarge", rpc, CountedReplies.MOST_BYTES / 1_000_000));
        }
        return switch (status.getCode()) {
            case UNIMPLEMENTED -> new NotOffered(rpc);
            case DEADLINE_EXCEEDED ->
                SourceException.unreachable(
                        isOurs(deadline)
                                ? Message.of("grpc.silent", connection.hostAndPort(), rpc, connection.timeout())
                                : Message.of("grpc.serverTimeout", rpc));
            default -> belowGrpc(status.getCause(), text).orElseGet(() -> fromServer(rpc, status, text));
        };
    }

    static SourceException failed(String rpc, String code, String text) {
        return SourceException.error(failure(rpc, code, text));
    }

    /** The server is told the deadline too, and may report its end a moment before the client sees it. */
    private boolean isOurs(Deadline deadline) {
        return deadline.timeRemaining(TimeUnit.MILLISECONDS)
                <= connection.timeout().toMillis() / 10;
    }

    private Optional<SourceException> belowGrpc(@Nullable Throwable cause, String text) {
        String detail = cause == null ? "" : String.valueOf(cause.getMessage());
        boolean cut = text.contains("frame handler") || text.startsWith("End of stream");
        boolean hungUp = cause == null ? cut : NetworkFailures.serverHungUp(cause) && !detail.contains("ALPN");
        if (hungUp && tls != null && tls.certificateRefusal().isPresent()) {
            return tls.certificateRefusal();
        }
        if (cut || detail.contains("ALPN")) {
            return Optional.of(SourceException.unreachable(Message.of("grpc.notGrpc", connection.hostAndPort())));
        }
        return Optional.ofNullable(cause).map(failure -> NetworkFailures.explain(failure, connection, proxy));
    }

    private SourceException fromServer(String rpc, Status status, String text) {
        Message reason = failure(rpc, status.getCode().name(), text);
        return status.getCode() == Status.Code.UNAVAILABLE
                ? SourceException.unreachable(reason)
                : SourceException.error(reason);
    }

    private static Message failure(String rpc, String code, String text) {
        return text.isBlank()
                ? Message.of("grpc.failedWithoutText", rpc, code)
                : Message.of("grpc.failed", rpc, code, firstLine(text));
    }

    /** After a panic, the server's text holds its whole stack trace. */
    private static String firstLine(String text) {
        return Masking.excerpt(text.strip().lines().findFirst().orElse(""));
    }
}
