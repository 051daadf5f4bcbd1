package dev.pcmconsole.services.testing;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.services.config.ConfigException;
import dev.pcmconsole.services.config.ConfigParser;
import dev.pcmconsole.services.doctor.Doctor;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.live.SourceTypes;
import dev.pcmconsole.services.prometheus.PrometheusType;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.system.UserFolders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The report of {@code doctor} on a configuration file. */
public record Surveyed(String text, JsonNode report) {
    public static Surveyed of(Path config, Clock clock, Map<String, String> environment)
            throws IOException, ConfigException {
        Path folder = config.getParent();
        String text = new Doctor(new SourceOpener(clock, environment, ReplyLimits.STANDARD), new PrometheusType())
                .survey(
                        new ConfigParser(SourceTypes.ALL, new UserFolders(folder, folder, folder, folder)).read(config),
                        null)
                .report();
        return new Surveyed(text, Json.MAPPER.readTree(text));
    }

    public static Surveyed of(Path folder, String connection) throws IOException, ConfigException {
        return of(
                Files.writeString(folder.resolve("surveyed.yaml"), "connections: [" + connection + "]"),
                Clock.systemUTC(),
                Map.of("PATH", System.getenv("PATH")));
    }

    /** Each as its name and status, of all connections of that type. */
    public List<String> calls(String type) {
        return parts(type, "calls").map(Surveyed::title).toList();
    }

    public List<String> steps(String type) {
        return parts(type, "steps")
                .map(step ->
                        step.path("step").asText() + ": " + step.path("status").asText())
                .toList();
    }

    /** The lines of the shapes of the calls whose name and status begin so. */
    public List<String> shape(String type, String call) {
        return parts(type, "calls")
                .filter(any -> title(any).startsWith(call))
                .flatMap(any -> any.path("shape").propertyStream())
                .map(place -> place.getKey() + " " + place.getValue().asText())
                .toList();
    }

    private Stream<JsonNode> parts(String type, String list) {
        return report.path("connections")
                .valueStream()
                .filter(connection -> connection.path("type").asText().equals(type))
                .flatMap(connection -> connection.path(list).valueStream());
    }

    private static String title(JsonNode call) {
        return call.path("call").asText() + ": " + call.path("status").asText();
    }
}
