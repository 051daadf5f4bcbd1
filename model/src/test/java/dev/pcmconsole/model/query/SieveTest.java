package dev.pcmconsole.model.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskBuilder;
import dev.pcmconsole.model.task.TaskKind;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SieveTest {
    private static final String KEYS = "abAB* -";

    @Property(seed = "3", tries = 60)
    void itAgreesWithTheFilterWhateverWasTypedBefore(@ForAll long seed) throws FilterException {
        Random random = new Random(seed);
        List<Task> rows = IntStream.range(0, 40)
                .mapToObj(id -> Task.of(
                                "key" + id,
                                "",
                                Integer.toBinaryString(id).replace('0', 'a').replace('1', 'b'),
                                TaskKind.HPC)
                        .build())
                .toList();
        Sieve<Task> sieve = new Sieve<>(rows);
        StringBuilder typed = new StringBuilder();
        for (int key = 0; key < 120; key++) {
            if (typed.length() > random.nextInt(9)) {
                typed.deleteCharAt(random.nextBoolean() ? typed.length() - 1 : 0);
            } else {
                typed.append(KEYS.charAt(random.nextInt(KEYS.length())));
            }
            Filter<Task> filter = Filter.parse(typed.toString(), WorkSchemas.TASKS, Clock.systemUTC());

            assertThat(IntStream.range(0, rows.size())
                            .filter(sieve.of(filter))
                            .mapToObj(rows::get)
                            .toList())
                    .as("%s", typed)
                    .isEqualTo(rows.stream().filter(filter).toList());
        }
    }

    @Property(seed = "4", tries = 60)
    void preparedTextsFindWhatTheFilterFindsWhileRowsChange(@ForAll long seed) throws FilterException {
        Random random = new Random(seed);
        List<String> letters = List.of("a", "B", "ß", "ſ", "S", "İ", "i", "台", "É", "é", "𐐀", "𐐨", "_", "*", "hpc");
        Supplier<String> text = () -> random.ints(1 + random.nextInt(3), 0, letters.size())
                .mapToObj(letters::get)
                .collect(Collectors.joining());
        IntFunction<Task> task = id -> Task.of("key" + id, text.get(), text.get(), TaskKind.HPC)
                .hosts(List.of(text.get(), text.get()))
                .build();
        List<Task> rows = IntStream.range(0, 30).mapToObj(task).toList();
        Sieve<Task> sieve = Sieve.prepared(rows, WorkSchemas.TASKS);
        for (int round = 0; round < 40; round++) {
            String word = text.get();
            Filter<Task> filter = Filter.parse(word, WorkSchemas.TASKS, Clock.systemUTC());
            assertThat(IntStream.range(0, rows.size())
                            .filter(sieve.of(filter))
                            .mapToObj(rows::get)
                            .toList())
                    .as("%s", word)
                    .isEqualTo(rows.stream().filter(filter).toList());
            // The first row goes, the others move up and may change, and a new one comes last.
            rows = Stream.concat(rows.stream().skip(1), Stream.of(task.apply(30 + round)))
                    .map(row -> switch (random.nextInt(9)) {
                        case 0 -> TaskBuilder.builder(row).name(text.get()).build();
                        case 1 ->
                            TaskBuilder.builder(row).hosts(List.of(text.get())).build();
                        case 2 -> TaskBuilder.builder(row).kind(TaskKind.AI).build();
                        case 3 -> TaskBuilder.builder(row).elapsedSeconds(1L).build();
                        default -> row;
                    })
                    .toList();
            sieve = sieve.next(rows, index -> index < 29 ? index + 1 : -1);
        }
    }

    @Test
    void anAgeIsJudgedAnewAndOtherTermsAreToldApart() throws FilterException {
        Instant start = Instant.parse("2026-03-01T12:00:00Z");
        Sieve<Task> sieve = new Sieve<>(List.of(
                Task.of("key", "1", "a,b", TaskKind.HPC).submitted(start).build()));

        assertThat(passes(sieve, "submitted>1h", start)).isFalse();
        assertThat(passes(sieve, "submitted>1h", start.plusSeconds(7200))).isTrue();
        assertThat(passes(sieve, "name:a,b", start)).isFalse();
        assertThat(passes(sieve, "name:'a,b'", start)).isTrue();
        assertThat(passes(sieve, "-name:'a,b'", start)).isFalse();
    }

    private static boolean passes(Sieve<Task> sieve, String query, Instant now) throws FilterException {
        return sieve.of(Filter.parse(query, WorkSchemas.TASKS, Clock.fixed(now, ZoneOffset.UTC)))
                .test(0);
    }

    @Test
    void aLongerWordIsLookedForOnlyWhereTheShorterWasFound() {
        Sieve<String> sieve = new Sieve<>(List.of("train", "trace", "eval"));
        AtomicInteger looks = new AtomicInteger();

        List<Long> found = List.of("t", "trai", "t").stream()
                .map(word -> new Filter.Clause<String>(
                        row -> looks.incrementAndGet() > 0 && row.contains(word), false, word))
                .map(clause -> IntStream.range(0, 3)
                        .filter(sieve.of(new Filter<>(List.of(clause))))
                        .count())
                .toList();

        assertThat(found).containsExactly(2L, 1L, 2L);
        assertThat(looks).hasValue(3 + 2);
    }
}
