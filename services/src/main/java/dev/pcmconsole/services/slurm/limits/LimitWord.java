package dev.pcmconsole.services.slurm.limits;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.quota.Per;
import dev.pcmconsole.model.quota.QuotaLimit;
import dev.pcmconsole.model.quota.QuotaScope;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Slurm's word for a limit that holds a job back, such as {@code AssocGrpCpuLimit}. It names the kind of limit, and never
 * its owner. There are about 170, spelt in no regular way.
 *
 * @param per null if the word does not tell
 * @param resource how the names of the limits' resources begin; empty if the word does not tell
 * @param time how they end
 */
record LimitWord(QuotaScope scope, @Nullable Per per, List<String> resource, String time) {
    /** A QOS's minimums are not read, and one word is about a partition. */
    private static final Pattern LIMIT = Pattern.compile("(?!QOSNotAllowed|QOSMin|MaxMemPerLimit)(QOS|Assoc|Max)\\w+");

    private static final Map<String, Per> PER = Map.of(
            "PerUser", Per.USER, "PerAccount", Per.TENANT, "PerJob", Per.JOB, "PerNode", Per.NODE, "Grp", Per.ALL);
    private static final Map<String, List<String>> RESOURCES = Map.of(
            "gres", List.of("gres/", QuotaLimit.GPU),
            "cpu", List.of(QuotaLimit.CPU),
            "mem", List.of("mem"),
            "node", List.of("node"),
            "billing", List.of("billing"),
            "energy", List.of("energy"),
            "license", List.of("license/"),
            "bb", List.of("bb/"),
            "wall", List.of(QuotaLimit.WALL),
            "jobs", List.of(QuotaLimit.JOBS));

    static Optional<LimitWord> of(@Nullable String reason) {
        if (reason == null || !LIMIT.matcher(reason).matches()) {
            return Optional.empty();
        }
        Per per = PER.entrySet().stream()
                .filter(entry -> reason.contains(entry.getKey()))
                .map(Map.Entry::getValue)
                .sorted()
                .findFirst()
                .orElse(reason.startsWith("AssocMaxJobs") ? Per.USER : null);
        String rest = Names.lower(reason.replaceFirst("^(QOS|Association|Assoc)?(Grp|Max)?", ""));
        return Optional.of(new LimitWord(
                reason.startsWith("Assoc") ? QuotaScope.ACCOUNT : QuotaScope.QOS,
                per,
                RESOURCES.entrySet().stream()
                        .filter(entry -> rest.startsWith(entry.getKey()))
                        .flatMap(entry -> entry.getValue().stream())
                        .toList(),
                rest.contains("runmin") ? JobAmounts.RUN_MINUTES : rest.contains("min") ? QuotaLimit.MINUTES : ""));
    }

    boolean names(QuotaLimit limit) {
        String name = limit.resource();
        String ending = Stream.of(JobAmounts.RUN_MINUTES, QuotaLimit.MINUTES)
                .filter(name::endsWith)
                .findFirst()
                .orElse("");
        return limit.scope() == scope
                && (per == null || limit.per() == per)
                && (resource.isEmpty() || (resource.stream().anyMatch(name::startsWith) && ending.equals(time)));
    }
}
