package dev.pcmconsole.services.kubernetes.writes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.ApiServer;
import dev.pcmconsole.services.kubernetes.api.Ref;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.source.SourceException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The ConfigMap in which arena lists what it made for a job. arena refuses the job's name for as long as it exists.
 *
 * @param unknown the lines that name nothing which a job can consist of
 */
record ArenaConfigMap(Ref own, List<Ref> objects, List<String> unknown) {
    private static final Pattern LINE = Pattern.compile("([a-z0-9.-]+)/([a-z0-9](?:[a-z0-9.-]*[a-z0-9])?)");
    private static final Set<ApiKind> KINDS = EnumSet.of(
            ApiKind.SERVICE,
            ApiKind.CONFIG_MAP,
            ApiKind.DEPLOYMENT,
            ApiKind.AUTOSCALER,
            ApiKind.SERVICE_MONITOR,
            ApiKind.KSERVE,
            ApiKind.KFSERVING,
            ApiKind.SELDON,
            ApiKind.LEADER_WORKER_SET,
            ApiKind.VIRTUAL_SERVICE,
            ApiKind.DESTINATION_RULE,
            ApiKind.GATEWAY,
            ApiKind.TF_JOB,
            ApiKind.PYTORCH_JOB,
            ApiKind.MPI_JOB);

    static Optional<ArenaConfigMap> read(ApiServer server, Ref root, String name) throws SourceException {
        return server.find(root.beside(ApiKind.CONFIG_MAP, name))
                .filter(map -> map.at("/metadata/labels/createdBy").asText().equals("arena"))
                .map(ArenaConfigMap::of);
    }

    private static ArenaConfigMap of(JsonNode map) {
        ArenaConfigMap configMap =
                new ArenaConfigMap(Ref.of(ApiKind.CONFIG_MAP, map), new ArrayList<>(), new ArrayList<>());
        map.at("/data/app")
                .asText()
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .forEach(line -> {
                    Matcher parts = LINE.matcher(line);
                    KINDS.stream()
                            .filter(kind -> parts.matches() && kind.singular().equals(parts.group(1)))
                            .findFirst()
                            .ifPresentOrElse(
                                    kind -> configMap.objects.add(configMap.own.beside(kind, parts.group(2))),
                                    () -> configMap.unknown.add(Masking.excerpt(line)));
                });
        return configMap;
    }
}
