package dev.pcmconsole.model.action;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Names;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The options that sbatch would take from a script's {@code #SBATCH} lines. */
public final class BatchOptions {
    private static final String DIRECTIVE = "#SBATCH";
    private static final Pattern TIME = Pattern.compile("(?:(\\d{1,5})-)?(\\d{1,9})(?::(\\d{1,9}))?(?::(\\d{1,9}))?");
    private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,9})(?:([KMGT])B?)?");

    private static final Map<String, String> LONG_NAMES = Stream.of("""
            A account, a array, B extra-node-info, b begin, C constraint, c cpus-per-task, D chdir, d dependency,
            e error, F nodefile, G gpus, H hold, i input, J job-name, k no-kill, L licenses, M clusters,
            m distribution, N nodes, n ntasks, O overcommit, o output, p partition, Q quiet, q qos, S core-spec,
            s oversubscribe, t time, v verbose, W wait, w nodelist, x exclude, tasks-per-node ntasks-per-node""".split(",\\s+", -1))
            .map(pair -> pair.split(" ", 2))
            .collect(Collectors.toUnmodifiableMap(pair -> pair[0], pair -> pair[1]));

    /** These take no value, or take one only after an equals sign. */
    private static final Set<String> SWITCHES = Set.of("""
            contiguous exclusive get-user-env hold ignore-pbs nice no-kill no-requeue overcommit oversubscribe parsable
            propagate quiet reboot requeue spread-job test-only use-min-nodes verbose wait""".split("\\s+", -1));

    private BatchOptions() {}

    /**
     * Each option by its long name, such as {@code mem}, with its value or the empty text. The last of a name wins. A word
     * that is no option, such as {@code hetjob}, stands under its own spelling.
     */
    public static Map<String, String> of(String script) {
        Deque<String> words = header(script)
                .filter(line -> line.startsWith(DIRECTIVE))
                .flatMap(line -> words(line.substring(DIRECTIVE.length())).stream())
                .collect(Collectors.toCollection(ArrayDeque::new));
        Map<String, String> options = new LinkedHashMap<>();
        while (!words.isEmpty()) {
            String word = words.remove();
            if (!word.startsWith("-") || word.length() < 2) {
                options.put(word, "");
                continue;
            }
            boolean isLong = word.startsWith("--");
            int end = !isLong ? 2 : word.contains("=") ? word.indexOf('=') : word.length();
            String spelt = word.substring(isLong ? 2 : 1, end);
            String name = LONG_NAMES.getOrDefault(spelt, spelt);
            if (end < word.length()) {
                options.put(name, word.substring(isLong ? end + 1 : end));
            } else {
                options.put(name, SWITCHES.contains(name) || words.isEmpty() ? "" : words.remove());
            }
        }
        return options;
    }

    /** The lines before the first command. sbatch looks no further. */
    public static Stream<String> header(String script) {
        return script.lines().takeWhile(line -> line.isBlank() || line.strip().startsWith("#"));
    }

    /** A time as sbatch reads it, in which {@code 90} and {@code 90:00} are minutes, rounded up. Null for any other text. */
    public static @Nullable Long minutes(String text) {
        Matcher time = TIME.matcher(text);
        if (!time.matches()) {
            return null;
        }
        long[] parts = IntStream.rangeClosed(1, 4)
                .mapToLong(group -> Long.parseLong(requireNonNullElse(time.group(group), "0")))
                .toArray();
        boolean startsWithHours = time.group(1) != null || time.group(4) != null;
        long seconds = startsWithHours
                ? ((parts[0] * 24 + parts[1]) * 60 + parts[2]) * 60 + parts[3]
                : parts[1] * 60 + parts[2];
        return (seconds + 59) / 60;
    }

    /** A size as sbatch reads it, in which {@code 8G} is 8 GiB and a bare number is MiB, rounded up. Null for any other text. */
    public static @Nullable Long mebibytes(String text) {
        Matcher size = SIZE.matcher(text);
        if (!size.matches()) {
            return null;
        }
        int unit = "kmgt".indexOf(Names.lower(requireNonNullElse(size.group(2), "m")));
        return ((Long.parseLong(size.group(1)) << (10 * unit)) + 1023) / 1024;
    }

    /** Quotes and a backslash keep a word together, and a bare {@code #} starts a comment. */
    private static List<String> words(String line) {
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        char quote = 0;
        boolean escaped = false;
        for (int i = 0; i < line.length(); i++) {
            char next = line.charAt(i);
            if (escaped) {
                word.append(next);
                escaped = false;
            } else if (next == '\\') {
                escaped = true;
            } else if (quote == 0 ? next == '"' || next == '\'' : next == quote) {
                quote = quote == 0 ? next : 0;
            } else if (quote == 0 && next == '#') {
                break;
            } else if (quote == 0 && Character.isWhitespace(next)) {
                words.add(word.toString());
                word.setLength(0);
            } else {
                word.append(next);
            }
        }
        words.add(word.toString());
        words.removeIf(String::isEmpty);
        return words;
    }
}
