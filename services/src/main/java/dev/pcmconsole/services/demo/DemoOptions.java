package dev.pcmconsole.services.demo;

import dev.pcmconsole.services.demo.net.Variant;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Which variant of the coordinator the demo plays, so that a client can be tried against each.
 *
 * @param absentRoutes beginnings of paths after {@code /pcm/v1} that answer 404, such as {@code /inference}
 * @param maxPageSize the most items that a REST page holds, whatever was asked for
 */
public record DemoOptions(
        Set<DemoSwitch> switches, DemoSubmitFormat submitFormat, Set<String> absentRoutes, int maxPageSize) {
    public static final DemoOptions DEFAULT = new DemoOptions(Set.of(), DemoSubmitFormat.MARCH_2024, Set.of(), 100);

    public DemoOptions {
        switches = Set.copyOf(switches);
        absentRoutes = Set.copyOf(absentRoutes);
    }

    public boolean has(DemoSwitch wanted) {
        return switches.contains(wanted);
    }

    Variant variant() {
        return new Variant(
                switches.stream()
                        .map(each -> Variant.Quirk.valueOf(each.name()))
                        .collect(Collectors.toSet()),
                Variant.SubmitFormat.valueOf(submitFormat.name()),
                absentRoutes,
                maxPageSize);
    }

    public DemoOptions with(DemoSwitch... more) {
        Set<DemoSwitch> all = Stream.concat(switches.stream(), Stream.of(more)).collect(Collectors.toSet());
        return new DemoOptions(all, submitFormat, absentRoutes, maxPageSize);
    }

    public DemoOptions withSubmitFormat(DemoSubmitFormat format) {
        return new DemoOptions(switches, format, absentRoutes, maxPageSize);
    }

    public DemoOptions withAbsentRoutes(String... routes) {
        return new DemoOptions(switches, submitFormat, Set.of(routes), maxPageSize);
    }

    public DemoOptions withMaxPageSize(int size) {
        return new DemoOptions(switches, submitFormat, absentRoutes, size);
    }
}
