package dev.pcmconsole.services.slurm.notation;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.services.hostlist.Commas;
import dev.pcmconsole.services.hostlist.Range;
import dev.pcmconsole.services.system.Memo;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One generic resource that a node has, a job holds ({@code gpu:a100:2(IDX:0,3)}) or a job asks for
 * ({@code gres/gpu=2}).
 *
 * @param indexes the node's own numbers of the cards in use, where they are told. Newer releases tell a share's use
 *     card by card ({@code shard:5(1/4,0/4,4/4)}), and these are then the places in that list
 */
public record Gres(String name, @Nullable String type, long count, List<Integer> indexes) {
    public static final String GPU = "gpu";

    private static final Pattern DETAIL = Pattern.compile("\\((?:(\\w++):)?([^()]*+)\\)$");
    private static final Pattern SHARES_IN_USE = Pattern.compile("0*+[1-9]\\d*+/\\d++");
    private static final Pattern COUNT = Pattern.compile("(\\d{1,9})([KMG]?)");
    private static final Set<String> NOT_TYPES = Set.of("", "no_consume", "(null)");
    private static final Memo<List<Gres>> LISTS =
            new Memo<>(list -> Commas.split(list).stream().map(Gres::parse).toList());
    private static final int MOST_CARDS_IN_A_NODE = 256;

    /** Every entry of a comma list that has exactly this name. A {@code shard} or an {@code mps} is not a card. */
    public static List<Gres> named(String name, @Nullable String list) {
        return all(list).stream().filter(gres -> gres.name.equals(name)).toList();
    }

    public static List<Gres> all(@Nullable String list) {
        return list == null ? List.of() : LISTS.of(list);
    }

    /** The distinct types, separated by commas, or null if there is none. */
    public static @Nullable String types(List<Gres> entries) {
        return Names.blankToNull(entries.stream()
                .map(Gres::type)
                .filter(Objects::nonNull)
                .distinct()
                .collect(Collectors.joining(", ")));
    }

    public boolean isCard() {
        return name.equals(GPU);
    }

    /** A part of a card. While one is in use, no job can have that card whole. */
    public boolean isShare() {
        return name.equals("shard") || name.equals("mps");
    }

    /** The sum over all types. */
    public static long count(String name, @Nullable String list) {
        long count = 0;
        for (Gres gres : all(list)) {
            count += gres.name.equals(name) ? gres.count : 0;
        }
        return count;
    }

    public static long total(List<Gres> entries) {
        return entries.stream().mapToLong(Gres::count).sum();
    }

    private static Gres parse(String entry) {
        String rest = entry.startsWith("gres:") || entry.startsWith("gres/") ? entry.substring(5) : entry;
        List<Integer> indexes = List.of();
        Matcher detail = DETAIL.matcher(rest);
        if (rest.endsWith(")") && detail.find()) {
            rest = rest.substring(0, detail.start());
            if (detail.group(1) == null) {
                indexes = placesInUse(detail.group(2));
            } else if (detail.group(1).equals("IDX")) {
                indexes = indexes(detail.group(2));
            } else if (detail.group(1).equals("CNT")) {
                rest += ":" + detail.group(2);
            }
        }
        List<String> parts = List.of(rest.replace('=', ':').split(":", -1));
        Matcher count = COUNT.matcher(parts.get(parts.size() - 1));
        boolean counted = parts.size() > 1 && count.matches();
        String type = parts.subList(1, parts.size() - (counted ? 1 : 0)).stream()
                .filter(part -> !NOT_TYPES.contains(part))
                .findFirst()
                .orElse(null);
        return new Gres(parts.get(0), type, counted ? scaled(count) : Math.max(1, indexes.size()), indexes);
    }

    private static List<Integer> placesInUse(String shares) {
        List<String> cards = Commas.split(shares);
        return IntStream.range(0, Math.min(cards.size(), MOST_CARDS_IN_A_NODE))
                .filter(place -> SHARES_IN_USE.matcher(cards.get(place)).matches())
                .boxed()
                .toList();
    }

    private static long scaled(Matcher count) {
        int power = count.group(2).isEmpty() ? 0 : "KMG".indexOf(count.group(2)) + 1;
        return Math.min(Integer.MAX_VALUE, Long.parseLong(count.group(1)) << (10 * power));
    }

    private static List<Integer> indexes(String ranges) {
        return Range.numbers(Range.parse(ranges), MOST_CARDS_IN_A_NODE).stream()
                .map(Long::valueOf)
                .filter(index -> index <= Integer.MAX_VALUE)
                .map(Long::intValue)
                .toList();
    }
}
