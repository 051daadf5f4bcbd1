package dev.pcmconsole.services.slurm.rows;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.services.slurm.notation.LimitSetting;
import dev.pcmconsole.services.slurm.transport.RecordKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads associations, QOS and fair shares. */
public final class LimitMapper {
    /**
     * One limit that is set.
     *
     * @param tres Slurm's word for the resource, or empty if the setting lists none
     * @param amount in Slurm's units: MiB and minutes
     */
    public record Rule(LimitSetting setting, String tres, double amount) {}

    /** An account, or a user in it, who may have an association of its own for a partition. */
    public record Member(
            String account, @Nullable String user, @Nullable String partition) {}

    public record Association(
            String cluster, Member member, @Nullable String parent, List<Rule> rules) {}

    public record Qos(String name, boolean overridesQueue, List<Rule> rules) {}

    /** {@code minutesUsed} is what counts against a budget, by Slurm's word for the resource. */
    public record Share(
            Member member,
            @Nullable Double share,
            @Nullable Double usage,
            @Nullable Double factor,
            Map<String, Double> minutesUsed) {}

    /** Slurm writes no limit as the largest number of 64 bits, or as -1. */
    private static final double NO_LIMIT = 0x1p63;

    private LimitMapper() {}

    public static RecordList<Association> associations() {
        return new RecordList<>(
                RecordKind.ASSOCIATION,
                "cluster, account, user, partition, parent_account, max",
                record -> new Association(
                        requireNonNullElse(record.text("cluster"), ""),
                        new Member(record.requiredText("account"), record.text("user"), record.text("partition")),
                        record.text("parent_account"),
                        rules(record, LimitSetting.OF_ASSOCIATION)),
                row -> row.cluster() + "/" + key(row.member()));
    }

    public static RecordList<Qos> qos() {
        return new RecordList<>(
                RecordKind.QOS,
                "name, flags, limits",
                record -> new Qos(
                        record.requiredText("name"),
                        record.words("flags").stream()
                                .anyMatch(
                                        flag -> flag.contains("OverPartQOS") || flag.equals("OVERRIDE_PARTITION_QOS")),
                        rules(record, LimitSetting.OF_QOS)),
                Qos::name);
    }

    public static RecordList<Share> shares() {
        return new RecordList<>(
                RecordKind.SHARE,
                "name, parent, partition, type, shares_normalized, effective_usage, fairshare, tres",
                LimitMapper::share,
                row -> key(row.member()));
    }

    private static Share share(Fields record) throws MalformedRecord {
        String name = record.requiredText("name");
        boolean user = record.words("type").contains("USER");
        Map<String, Double> minutes = new HashMap<>();
        for (JsonNode entry : record.at("/tres/usage")) {
            Optional.ofNullable(decimal(entry.path("value")))
                    .ifPresent(
                            seconds -> minutes.put(entry.path("name").asText().intern(), Math.floor(seconds / 60)));
        }
        return new Share(
                user
                        ? new Member(record.requiredText("parent"), name, record.text("partition"))
                        : new Member(name, null, null),
                decimal(record.at("shares_normalized")),
                decimal(record.at("effective_usage")),
                // An account has no factor, though the JSON gives it one.
                user ? decimal(record.at("/fairshare/factor")) : null,
                Map.copyOf(minutes));
    }

    private static List<Rule> rules(Fields record, List<LimitSetting> settings) throws MalformedRecord {
        List<Rule> rules = new ArrayList<>();
        for (LimitSetting setting : settings) {
            if (setting.form().listsResources()) {
                addResources(setting, record.at(setting.path()), rules);
            } else {
                Optional.ofNullable(record.number(setting.path()))
                        .ifPresent(amount -> rules.add(new Rule(setting, "", amount)));
            }
        }
        return List.copyOf(rules);
    }

    private static void addResources(LimitSetting setting, JsonNode list, List<Rule> rules) throws MalformedRecord {
        if (!list.isArray() && !list.isNull() && !list.isMissingNode()) {
            throw new MalformedRecord(setting.name(), list);
        }
        for (JsonNode entry : list) {
            JsonNode count = entry.path("count");
            if (!entry.path("type").isTextual() || !(count.isNumber() || count.isNull() || Fields.isWrapper(count))) {
                throw new MalformedRecord(setting.name(), entry);
            }
            Double amount = decimal(count);
            String name = entry.path("name").asText("");
            if (amount != null && amount < NO_LIMIT) {
                rules.add(new Rule(
                        setting, (entry.path("type").asText() + (name.isEmpty() ? "" : "/" + name)).intern(), amount));
            }
        }
    }

    /** Null if it is unset, infinite or negative. */
    private static @Nullable Double decimal(JsonNode value) {
        JsonNode number =
                value.path("set").asBoolean() && !value.path("infinite").asBoolean() ? value.path("number") : value;
        return number.isNumber() && Double.isFinite(number.asDouble()) && number.asDouble() >= 0
                ? number.asDouble()
                : null;
    }

    private static String key(Member member) {
        return member.account() + "/" + requireNonNullElse(member.user(), "") + "/"
                + requireNonNullElse(member.partition(), "");
    }
}
