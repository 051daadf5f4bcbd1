package dev.pcmconsole.services.slurm.notation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GresTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gpu:3                             | 3    |
            gpu:l4                            | 1    | l4
            gpu:4090:2                        | 2    | 4090
            gpu:1g.10gb:7(S:0,1)              | 7    | 1g.10gb
            gpu:l4:no_consume:2               | 2    | l4
            gpu:(null):2(IDX:0-1)             | 2    |
            gpu(IDX:0,2-3)                    | 3    |
            gpu:l4(CNT:5)                     | 5    | l4
            gpu:2K                            | 2048 |
            gres/gpu:l4=6                     | 6    | l4
            gpumem:9G,shard:l4:8,gres:gpu:1   | 1    |
            """)
    void readsEveryForm(String list, long count, String type) {
        assertThat(Gres.named("gpu", list)).extracting(Gres::count, Gres::type).containsExactly(tuple(count, type));
    }

    @Property(seed = "21", tries = 300)
    void typesAddUpAndOtherResourcesDoNotCount(
            @ForAll @Size(max = 5) List<@Size(min = 1, max = 8) Set<@IntRange(max = 15) Integer>> cardsByType) {
        List<String> entries = new ArrayList<>();
        for (Set<Integer> cards : cardsByType) {
            String indexes = cards.stream().map(String::valueOf).collect(Collectors.joining(","));
            entries.add("gpu:t" + entries.size() + ":" + cards.size() + "(IDX:" + indexes + ")");
            entries.add("shard:99(IDX:" + indexes + ")");
        }
        String list = String.join(",", entries);

        assertThat(Gres.count("gpu", list))
                .isEqualTo(cardsByType.stream().mapToLong(Set::size).sum());
        assertThat(Gres.named("gpu", list).stream().map(gres -> Set.copyOf(gres.indexes())))
                .containsExactlyElementsOf(cardsByType);
    }

    @Property(seed = "22")
    void anyTextGivesACountThatIsNotNegative(
            @ForAll @Chars({':', '=', ',', '(', ')', '-', '0', '9', 'G', 'x'}) @StringLength(max = 24) String text) {
        assertThat(Gres.count("gpu", "gpu:" + text)).isNotNegative();
        assertThat(Gres.count("gpu", "gpu(IDX:" + text + ")")).isNotNegative();
    }
}
