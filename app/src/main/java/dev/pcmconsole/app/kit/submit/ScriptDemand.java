package dev.pcmconsole.app.kit.submit;

import dev.pcmconsole.model.action.BatchOptions;
import dev.pcmconsole.model.advice.Demand;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What sbatch's options ask of a queue, as far as the usual ones tell. */
final class ScriptDemand {
    private static final Pattern CARDS = Pattern.compile("(?:([^:,]+):)?(\\d{1,6})");

    private final Function<String, Optional<String>> options;

    private ScriptDemand(Function<String, Optional<String>> options) {
        this.options = options;
    }

    /** {@code options} gives an option's value by its long name. */
    static Demand of(Function<String, Optional<String>> options) {
        return new ScriptDemand(options).demand();
    }

    private Demand demand() {
        Optional<Long> givenNodes = count("nodes");
        // With tasks and no nodes, Slurm chooses how many nodes to use, so nothing is known of one.
        if (givenNodes.isEmpty()
                && (count("ntasks").orElse(1L) > 1 || cards("gpus").isPresent())) {
            return new Demand(1, null, null, null, seconds());
        }
        long nodes = givenNodes.orElse(1L);
        long tasks = count("ntasks")
                .or(() -> count("ntasks-per-node").map(each -> each * nodes))
                .orElse(nodes);
        long cpus = tasks * count("cpus-per-task").orElse(1L);
        Optional<MatchResult> perNode = cards("gres").or(() -> cards("gpus-per-node"));
        Optional<MatchResult> cards = perNode.or(() -> cards("gpus-per-task")).or(() -> cards("gpus"));
        long times = perNode.isPresent() ? nodes : cards("gpus-per-task").isPresent() ? tasks : 1;
        Optional<Long> mebibytes = options.apply("mem")
                .map(BatchOptions::mebibytes)
                .map(each -> each * nodes)
                .or(() -> options.apply("mem-per-cpu")
                        .map(BatchOptions::mebibytes)
                        .map(each -> each * cpus));
        return new Demand(
                nodes,
                cpus,
                cards.map(found -> Long.parseLong(found.group(2)) * times).orElse(0L),
                mebibytes.map(size -> size << 20).orElse(null),
                seconds(),
                cards.map(found -> found.group(1)).orElse(null),
                false);
    }

    private @Nullable Long seconds() {
        return options.apply("time")
                .map(BatchOptions::minutes)
                .filter(minutes -> minutes > 0)
                .map(minutes -> minutes * 60)
                .orElse(null);
    }

    /** Of a range, the least. */
    private Optional<Long> count(String option) {
        return options.apply(option).map(text -> TypedFigures.count(text.replaceFirst("-.*", ""), 1));
    }

    private Optional<MatchResult> cards(String option) {
        return options.apply(option)
                .filter(text -> !option.equals("gres") || text.startsWith("gpu:"))
                .map(text -> CARDS.matcher(option.equals("gres") ? text.substring("gpu:".length()) : text))
                .filter(Matcher::matches)
                .map(Matcher::toMatchResult);
    }
}
