package dev.pcmconsole.services.hostlist;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers as Slurm lists them in hostlists, arrays and card indexes: {@code 7}, {@code 08-11} or {@code 1-19:3}. */
public record Range(long first, long last, long step, int width) {
    private static final Pattern FORM = Pattern.compile("(\\d{1,12})(?:-(\\d{1,12})(?::(\\d{1,12}))?)?");

    /** The ranges of a comma list, or none if one is malformed. */
    public static List<Range> parse(String list) {
        List<Range> ranges = new ArrayList<>();
        for (String item : Commas.split(list)) {
            Matcher parts = FORM.matcher(item);
            if (!parts.matches()) {
                return List.of();
            }
            long first = Long.parseLong(parts.group(1));
            long last = parts.group(2) == null ? first : Long.parseLong(parts.group(2));
            long step = parts.group(3) == null ? 1 : Long.parseLong(parts.group(3));
            if (last < first || step == 0) {
                return List.of();
            }
            ranges.add(new Range(first, last, step, parts.group(1).length()));
        }
        return ranges;
    }

    public static long total(List<Range> ranges) {
        return ranges.stream().mapToLong(Range::size).sum();
    }

    /** The first {@code most} numbers, each as wide as its range's lower bound. */
    public static List<String> numbers(List<Range> ranges, int most) {
        List<String> numbers = new ArrayList<>();
        for (Range range : ranges) {
            for (long n = range.first; n <= range.last && numbers.size() < most; n += range.step) {
                numbers.add(padded(Long.toString(n), range.width));
            }
        }
        return numbers;
    }

    public static String padded(String digits, int width) {
        return "0".repeat(Math.max(0, width - digits.length())) + digits;
    }

    public boolean contains(long number) {
        return number >= first && number <= last && (number - first) % step == 0;
    }

    private long size() {
        return (last - first) / step + 1;
    }
}
