package dev.pcmconsole.services.slurm.commands;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.pcmconsole.model.task.PriorityParts;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.slurm.notation.LimitSetting;
import dev.pcmconsole.services.slurm.notation.Tres;
import dev.pcmconsole.services.slurm.transport.RecordKind;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the lines of sacctmgr, sshare and sprio. Their delimiter is always a bar, so no free text is asked for. */
final class PolicyText {
    /** The queue, the total, and then the parts in the order of {@link PriorityParts.Factor}. */
    static final String PRIORITY_COLUMNS = "%r|%Y|%S|%A|%B|%F|%J|%P|%Q|%N|%T";

    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,18}(\\.\\d{1,18})?");
    private static final Map<RecordKind, List<Column>> COLUMNS = Map.of(
            RecordKind.ASSOCIATION,
                    withLimits(
                            LimitSetting.OF_ASSOCIATION,
                            text("Cluster", "/cluster"),
                            text("Account", "/account"),
                            text("User", "/user"),
                            text("Partition", "/partition"),
                            text("ParentName", "/parent_account")),
            RecordKind.QOS, withLimits(LimitSetting.OF_QOS, text("Name", "/name"), text("Flags", "/flags")),
            RecordKind.SHARE,
                    List.of(
                            new Column("Account", "/parent", name -> TextNode.valueOf(name.strip())),
                            text("User", "/name"),
                            text("Partition", "/partition"),
                            new Column("NormShares", "/shares_normalized", PolicyText::decimal),
                            new Column("EffectvUsage", "/effective_usage", PolicyText::decimal),
                            new Column("FairShare", "/fairshare/factor", PolicyText::decimal),
                            new Column("GrpTRESRaw", "/tres/usage", PolicyText::secondsUsed)));

    private record Column(String name, String path, Function<String, JsonNode> reader) {}

    private PolicyText() {}

    static String columns(RecordKind kind) {
        return requireNonNull(COLUMNS.get(kind)).stream().map(Column::name).collect(Collectors.joining(","));
    }

    /** The line in the shape of Slurm's JSON. One with other columns gives an empty record, which its mapper reports. */
    static ObjectNode record(RecordKind kind, String line) {
        List<Column> columns = requireNonNull(COLUMNS.get(kind));
        String[] values = line.split("\\|", -1);
        ObjectNode record = Json.MAPPER.createObjectNode();
        for (int i = 0; values.length == columns.size() && i < values.length; i++) {
            JsonPointer path = JsonPointer.compile(columns.get(i).path());
            if (!values[i].isEmpty()) {
                SlurmText.put(
                        record.withObject(path.head()),
                        path.last().getMatchingProperty(),
                        columns.get(i).reader().apply(values[i]));
            }
        }
        if (kind == RecordKind.SHARE && record.has("parent")) {
            record.put("type", record.has("name") ? "USER" : "ASSOCIATION");
            record.putIfAbsent("name", record.get("parent"));
        }
        return record;
    }

    static Optional<PriorityParts> priority(String line) {
        List<String> values =
                Stream.of(line.split("\\|", -1)).map(String::strip).toList();
        PriorityParts.Factor[] names = PriorityParts.Factor.values();
        if (values.size() != names.length + 2
                || !values.subList(1, values.size() - 1).stream().allMatch(NUMBER.asMatchPredicate())) {
            return Optional.empty();
        }
        Map<PriorityParts.Factor, Long> parts = new EnumMap<>(PriorityParts.Factor.class);
        for (int i = 0; i < names.length; i++) {
            String value = values.get(i + 2);
            double amount = names[i] == PriorityParts.Factor.RESOURCES
                    ? Tres.amounts(value).values().stream()
                            .mapToDouble(Double::doubleValue)
                            .sum()
                    : Double.parseDouble(value);
            parts.put(names[i], Math.round(names[i] == PriorityParts.Factor.NICE ? -amount : amount));
        }
        return Optional.of(new PriorityParts(values.get(0), Math.round(Double.parseDouble(values.get(1))), parts));
    }

    private static List<Column> withLimits(List<LimitSetting> limits, Column... first) {
        return Stream.concat(
                        Stream.of(first),
                        limits.stream()
                                .map(limit -> new Column(
                                        limit.name(),
                                        limit.path(),
                                        limit.form().listsResources()
                                                ? PolicyText::resources
                                                : limit.form() == LimitSetting.Form.WALL
                                                        ? SlurmText::minutes
                                                        : SlurmText::number)))
                .toList();
    }

    private static Column text(String name, String path) {
        return new Column(name, path, TextNode::valueOf);
    }

    private static JsonNode decimal(String text) {
        return NUMBER.matcher(text).matches()
                ? DoubleNode.valueOf(Double.parseDouble(text))
                : MissingNode.getInstance();
    }

    /** What cannot be read whole stays text, so that the mapper reports it and no limit goes missing unseen. */
    private static JsonNode resources(String list) {
        Map<String, Double> amounts = Tres.amounts(list);
        ArrayNode entries = Json.MAPPER.createArrayNode();
        amounts.forEach((type, count) -> entries.addObject().put("type", type).put("count", count));
        return amounts.size() == list.split(",", -1).length ? entries : TextNode.valueOf(list);
    }

    /** sshare counts minutes. */
    private static JsonNode secondsUsed(String list) {
        ArrayNode entries = Json.MAPPER.createArrayNode();
        Tres.amounts(list)
                .forEach(
                        (name, minutes) -> entries.addObject().put("name", name).put("value", minutes * 60));
        return entries;
    }
}
