package dev.pcmconsole.services.kubernetes.logs;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.ApiServer;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.kubernetes.api.Refusal;
import dev.pcmconsole.services.kubernetes.objects.PodStatus;
import dev.pcmconsole.services.source.Logs;
import dev.pcmconsole.services.source.SourceException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The logs of a row's pods: one for each container, and one more for a container's previous run. */
public final class PodLogs {
    private static final int PODS_ASKED = 16;

    private final ApiServer server;
    private final Duration timeout;

    public PodLogs(ApiServer server, Duration timeout) {
        this.server = server;
        this.timeout = timeout;
    }

    /** The pods are {@code namespace/name}. Those of a large job are alike, so only the first few are asked. */
    public List<Logs.Choice> choices(List<String> pods) throws SourceException {
        List<Logs.Choice> choices = new ArrayList<>();
        JsonNode last = MissingNode.getInstance();
        for (int i = 0; i < pods.size(); i++) {
            String[] id = pods.get(i).split("/", 2);
            Ref pod = new Ref(ApiKind.POD, id[0], id[1], "");
            Optional<JsonNode> found = i < PODS_ASKED ? server.find(pod) : Optional.of(last);
            if (found.isPresent() && found.get().at("/spec/nodeName").isTextual()) {
                last = found.get();
                addChoices(pod, last, i >= PODS_ASKED, choices);
            }
        }
        if (choices.isEmpty()) {
            throw SourceException.error(
                    Message.of(pods.isEmpty() ? "kubernetes.log.noPods" : "kubernetes.log.notPlaced"));
        }
        return choices;
    }

    public Logs.Feed open(Logs.Choice choice) {
        return new LogFeed(server, LogName.parse(choice.id()));
    }

    public void copy(Logs.Choice choice, Writer out) throws SourceException, IOException {
        LogName log = LogName.parse(choice.id());
        try {
            server.follow(log.path(server), log.query(Map.of()), timeout, reply -> {
                java.io.Reader in =
                        new InputStreamReader(Refusal.unless(reply).source().inputStream(), StandardCharsets.UTF_8);
                char[] buffer = new char[1 << 16];
                for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                    write(out, buffer, count);
                }
                return true;
            });
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /** A full disk must not read as a fault of the network. */
    private static void write(Writer out, char[] text, int count) {
        try {
            out.write(text, 0, count);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void addChoices(Ref pod, JsonNode object, boolean guessed, List<Logs.Choice> choices) {
        List<String> order = PodStatus.of(object).text().startsWith("Init:")
                ? List.of("initContainer", "container")
                : List.of("container", "initContainer");
        for (String group : order) {
            for (JsonNode container : object.path("spec").path(group + "s")) {
                String name = container.path("name").asText();
                choices.add(new Logs.Choice(
                        new LogName(pod, name, false).text(),
                        Message.of("kubernetes.log.container", pod.name(), name)));
                boolean restarted = object.path("status")
                        .path(group + "Statuses")
                        .valueStream()
                        .anyMatch(status -> status.path("name").asText().equals(name)
                                && status.path("restartCount").asInt() > 0);
                if (restarted || guessed) {
                    choices.add(new Logs.Choice(
                            new LogName(pod, name, true).text(),
                            Message.of("kubernetes.log.previous", pod.name(), name)));
                }
            }
        }
    }
}
