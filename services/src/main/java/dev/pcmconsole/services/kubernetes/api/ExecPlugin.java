package dev.pcmconsole.services.kubernetes.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.system.Programs;
import io.fabric8.kubernetes.api.model.ExecConfig;
import java.io.File;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/** Runs a kubeconfig's credential plugin. Unlike fabric8's runner it uses no shell, keeps to a timeout and logs nothing. */
final class ExecPlugin {
    private static final int LARGEST = 1 << 20;
    private static final Duration RENEW_AHEAD = Duration.ofSeconds(10);

    private final SourceContext context;
    private final Duration timeout;

    ExecPlugin(SourceContext context, Duration timeout) {
        this.context = context;
        this.timeout = timeout;
    }

    Identity run(Kubeconfig config) throws SourceException {
        String command = String.valueOf(config.user().getExec().getCommand());
        Programs.Result result;
        try {
            result = Programs.run(program(command, config), timeout, LARGEST);
        } catch (TimeoutException e) {
            throw SourceException.unauthorized(Message.of("kubernetes.plugin.slow", command, timeout));
        } catch (IOException | IllegalArgumentException e) {
            throw SourceException.error(Message.of(
                    "kubernetes.plugin.missing",
                    command,
                    requireNonNullElse(config.user().getExec().getInstallHint(), "")
                            .strip()));
        }
        if (result.exitCode() != 0) {
            throw SourceException.unauthorized(Message.of("kubernetes.plugin.failed", command, result.exitCode()));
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

    private ProcessBuilder program(String command, Kubeconfig config) {
        ExecConfig exec = config.user().getExec();
        boolean isPath = command.contains("/") || command.contains(File.separator);
        List<String> argv = new ArrayList<>(
                List.of(isPath ? config.userFolder().resolve(command).toString() : command));
        Stream.ofNullable(exec.getArgs()).flatMap(List::stream).forEach(argument -> argv.add(String.valueOf(argument)));
        ProcessBuilder program = new ProcessBuilder(argv);
        Stream.ofNullable(exec.getEnv())
                .flatMap(List::stream)
                .forEach(variable -> program.environment()
                        .put(String.valueOf(variable.getName()), requireNonNullElse(variable.getValue(), "")));
        ObjectNode info =
                Json.MAPPER.createObjectNode().put("kind", "ExecCredential").put("apiVersion", exec.getApiVersion());
        ObjectNode spec = info.putObject("spec").put("interactive", false);
        if (Boolean.TRUE.equals(exec.getProvideClusterInfo())) {
            spec.putObject("cluster")
                    .put("server", config.cluster().getServer())
                    .put("certificate-authority-data", config.cluster().getCertificateAuthorityData());
        }
        program.environment().put("KUBERNETES_EXEC_INFO", info.toString());
        return program;
    }
}
