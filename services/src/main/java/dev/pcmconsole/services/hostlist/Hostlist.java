package dev.pcmconsole.services.hostlist;

import java.util.ArrayList;
import java.util.List;

/** Expands lists such as {@code r[1-2]n[08-11],login}. */
public final class Hostlist {
    private static final int LONGEST_NAME = 255;

    private Hostlist() {}

    /** The first {@code most} names in Slurm's order, or none if the list is malformed. */
    public static List<String> expand(String hostlist, int most) {
        List<String> hosts = new ArrayList<>();
        for (String item : Commas.split(hostlist)) {
            if (hosts.size() >= most) {
                break;
            }
            List<String> names = names(item, most - hosts.size());
            if (names.isEmpty()) {
                return List.of();
            }
            hosts.addAll(names);
        }
        return hosts;
    }

    private static List<String> names(String item, int most) {
        List<String> names = List.of("");
        int at = 0;
        while (at < item.length() && !names.isEmpty()) {
            int open = item.indexOf('[', at);
            List<String> endings;
            if (open == at) {
                int close = item.indexOf(']', open);
                endings = close < 0 ? List.of() : Range.numbers(Range.parse(item.substring(open + 1, close)), most);
                at = close + 1;
            } else {
                String literal = item.substring(at, open < 0 ? item.length() : open);
                endings = literal.contains("]") ? List.of() : List.of(literal);
                at += literal.length();
            }
            names = product(names, endings, most);
        }
        return names;
    }

    private static List<String> product(List<String> starts, List<String> endings, int most) {
        List<String> names = new ArrayList<>();
        for (String start : starts) {
            for (String ending : endings) {
                if (names.size() == most) {
                    return names;
                }
                if (start.length() + ending.length() > LONGEST_NAME) {
                    return List.of();
                }
                names.add(start + ending);
            }
        }
        return names;
    }
}
