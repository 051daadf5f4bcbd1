package dev.pcmconsole.services.slurm.notation;

import dev.pcmconsole.services.system.Memo;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a job's totals, such as {@code cpu=2,mem=4G,gres/gpu=1,gres/gpu:a100=1}. */
public final class Tres {
    private static final Pattern MEMORY = Pattern.compile("(?:^|,)mem=(\\d{1,12}(?:\\.\\d{1,6})?)([KMGTP]?)(?:,|$)");
    private static final Pattern CPUS = Pattern.compile("(?:^|,)cpu=(\\d{1,9})(?:,|$)");
    private static final Pattern ENTRY = Pattern.compile("([^=]+)=(\\d{1,20}(?:\\.\\d{1,6})?)([KMGTP]?)");

    private static final Memo<Optional<Long>> MEMORIES = new Memo<>(Tres::memoryIn);
    private static final Memo<Long> GPUS = new Memo<>(Tres::gpusIn);

    private Tres() {}

    public static @Nullable Long cpus(@Nullable String tres) {
        Matcher cpus = CPUS.matcher(tres == null ? "" : tres);
        return cpus.find() ? Long.valueOf(cpus.group(1)) : null;
    }

    public static @Nullable Long memoryBytes(@Nullable String tres) {
        return tres == null ? null : MEMORIES.of(tres).orElse(null);
    }

    private static Optional<Long> memoryIn(String tres) {
        Matcher memory = MEMORY.matcher(tres);
        if (!memory.find()) {
            return Optional.empty();
        }
        int power = "KMGTP".indexOf(memory.group(2).isEmpty() ? "M" : memory.group(2)) + 1;
        return Optional.of(Math.round(Double.parseDouble(memory.group(1)) * Math.pow(1024, power)));
    }

    /** 0 unless the site accounts for GPUs. The entry without a type already counts those with one. */
    public static long gpus(@Nullable String tres) {
        return tres == null ? 0 : GPUS.of(tres);
    }

    private static long gpusIn(String tres) {
        List<Gres> entries = Gres.named(Gres.GPU, tres);
        return entries.stream()
                .filter(entry -> entry.type() == null)
                .mapToLong(Gres::count)
                .findFirst()
                .orElseGet(() -> Gres.total(entries));
    }

    /** Every entry, by Slurm's word for it. Memory is in MiB. One that cannot be read is left out. */
    public static Map<String, Double> amounts(String tres) {
        Map<String, Double> amounts = new LinkedHashMap<>();
        for (String entry : tres.split(",", -1)) {
            Matcher parts = ENTRY.matcher(entry);
            if (parts.matches()) {
                boolean mebibytes =
                        parts.group(1).equals("mem") || parts.group(1).startsWith("bb/");
                int power = parts.group(3).isEmpty() ? 0 : "KMGTP".indexOf(parts.group(3)) + (mebibytes ? -1 : 1);
                amounts.put(parts.group(1), Double.parseDouble(parts.group(2)) * Math.pow(1024, power));
            }
        }
        return amounts;
    }
}
