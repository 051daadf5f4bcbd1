package dev.pcmconsole.services.kubernetes.api;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.secret.Redactor;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.system.Programs;
import java.io.File;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs a kubeconfig's credential plugin. It gets no shell and no terminal, and must answer within the timeout. */
final class ExecPlugin {
    private static final int LARGEST = 1 << 20;
    private static final int LAST_LINES = 3;
    private static final Pattern COLOURS = Pattern.compile("\\e\\[[\\d;]*[a-zA-Z]");
    /** An option and its value, in arguments that are joined by line ends. */
    private static final Pattern OPTION = Pattern.compile("(?m)^-([\\w-]+)(?:=|\n(?!-))(.+)");

    private static final Duration RENEW_AHEAD = Duration.ofSeconds(10);

    private final SourceContext context;
    private final Duration timeout;

    ExecPlugin(SourceContext context, Duration timeout) {
        this.context = context;
        this.timeout = timeout;
    }

    Identity run(Kubeconfig.Exec exec, Kubeconfig.Cluster cluster) throws SourceException {
        String command = exec.command();
        Redactor given = secretsOf(exec);
        Deque<String> said = new ConcurrentLinkedDeque<>();
        Programs.Result result;
        try {
            result = Programs.run(
                    program(exec, cluster),
                    timeout,
                    LARGEST,
                    line -> keepLast(context.redactor().text(given.text(line)), said));
        } catch (TimeoutException e) {
            throw SourceException.unauthorized(quoting(Message.of("kubernetes.plugin.slow", command, timeout), said));
        } catch (IOException | IllegalArgumentException e) {
            throw SourceException.error(Message.of("kubernetes.plugin.missing", command, exec.installHint()));
        }
        if (result.exitCode() != 0) {
            throw SourceException.unauthorized(
                    quoting(Message.of("kubernetes.plugin.failed", command, result.exitCode()), said));
        }
        try {
            return identity(Json.MAPPER.readTree(result.output().utf8()).path("status"), command);
        } catch (JsonProcessingException | DateTimeException e) {
            throw SourceException.error(Message.of("kubernetes.plugin.unreadable", command));
        }
    }

    private Identity identity(JsonNode status, String command) throws SourceException {
        String token = status.path("token").asText("");
        String cert = status.path("clientCertificateData").asText("");
        String expiry = status.path("expirationTimestamp").asText("");
        if (token.isEmpty() && cert.isEmpty()) {
            throw SourceException.error(Message.of("kubernetes.plugin.unreadable", command));
        }
        Instant soonest = context.clock().instant().plusSeconds(1);
        return new Identity(
                token.isEmpty() ? null : Identities.bearer(context, token),
                cert.isEmpty() ? null : new PemText(cert, command),
                cert.isEmpty() ? null : new PemText(status.path("clientKeyData").asText(), command),
                expiry.isEmpty()
                        ? Instant.MAX
                        : Collections.max(List.of(soonest, Instant.parse(expiry).minus(RENEW_AHEAD))));
    }

    /** A plugin that fails may repeat what it was given. These are guesses by name, so they mask only its own words. */
    private static Redactor secretsOf(Kubeconfig.Exec exec) {
        Redactor secrets = new Redactor();
        exec.environment().forEach((name, value) -> {
            if (Masking.isSecretName(name)) {
                secrets.remember(value);
            }
        });
        Matcher option = OPTION.matcher(String.join("\n", exec.arguments()));
        while (option.find()) {
            if (Masking.isSecretName(option.group(1))) {
                secrets.remember(option.group(2));
            }
        }
        return secrets;
    }

    private static void keepLast(String line, Deque<String> said) {
        String plain = COLOURS.matcher(line).replaceAll("");
        if (!plain.isBlank()) {
            said.add(Masking.excerpt(plain));
            if (said.size() > LAST_LINES) {
                said.remove();
            }
        }
    }

    private static Message quoting(Message failure, Deque<String> said) {
        return said.isEmpty() ? failure : Message.of("kubernetes.plugin.said", failure, String.join(" ", said));
    }

    private static ProcessBuilder program(Kubeconfig.Exec exec, Kubeconfig.Cluster cluster) {
        String command = exec.command();
        boolean isPath = command.contains("/") || command.contains(File.separator);
        List<String> argv =
                new ArrayList<>(List.of(isPath ? exec.folder().resolve(command).toString() : command));
        argv.addAll(exec.arguments());
        ProcessBuilder program = new ProcessBuilder(argv);
        program.environment().putAll(exec.environment());
        ObjectNode info =
                Json.MAPPER.createObjectNode().put("kind", "ExecCredential").put("apiVersion", exec.apiVersion());
        ObjectNode spec = info.putObject("spec").put("interactive", false);
        if (exec.wantsCluster()) {
            spec.putObject("cluster")
                    .put("server", cluster.address())
                    .put("tls-server-name", cluster.serverName())
                    .put("certificate-authority-data", cluster.authority().data());
        }
        program.environment().put("KUBERNETES_EXEC_INFO", info.toString());
        return program;
    }
}
