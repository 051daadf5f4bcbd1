package dev.pcmconsole.model.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskKind;
import java.time.Clock;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class CompletionTest {
    private static final List<Task> TASKS =
            List.of(task("anna"), task("joan"), task("joan"), task("an lee"), task("bo"));

    @Test
    void aNameIsCompletedWithItsOperator() {
        assertThat(queries("gpus>1 -us")).first().isEqualTo("gpus>1 -user:");
        assertThat(queries("elap")).containsExactly("elapsedSeconds>");
        assertThat(queries("\"us")).isEmpty();
        assertThat(queries("no-such-word")).isEmpty();
    }

    @Test
    void valuesComeFromTheRowsAndAreQuotedWhereNeeded() {
        assertThat(queries("user:AN")).containsExactly("user:\"an lee\"", "user:anna", "user:joan");
        assertThat(queries("user:")).first().isEqualTo("user:joan");
        assertThat(queries("user:bo,\"an l")).containsExactly("user:bo,\"an lee\"");
        assertThat(queries("state:")).containsExactly("state:unknown");
    }

    @Test
    void nothingIsOfferedForAFinishedValueANumberOrAnUnknownField() {
        assertThat(Stream.of("user:bo", "gpus:", "user>a", "usr:a"))
                .allMatch(query -> queries(query).isEmpty());
    }

    @Test
    void whatFollowsTheCaretStays() {
        assertThat(Completion.at("user:jo gpus>1", 7, WorkSchemas.TASKS, () -> TASKS))
                .containsExactly(new Completion("joan", 2, "user:joan gpus>1", 9));
        assertThat(Completion.at("user:jo gpus>1", 6, WorkSchemas.TASKS, () -> TASKS))
                .isEmpty();
    }

    @Property(seed = "1", tries = 300)
    void aCompletedValueFindsItsRowAndNoTextBreaksCompletion(@ForAll long seed) throws FilterException {
        Random random = new Random(seed);
        Task task = task("x" + noise(random));

        Completion completion = Completion.at("user:", 5, WorkSchemas.TASKS, () -> List.of(task))
                .get(0);

        assertThat(Filter.parse(completion.query(), WorkSchemas.TASKS, Clock.systemUTC())
                        .test(task))
                .isTrue();
        String typed = noise(random) + "user:" + noise(random);
        int caret = random.nextInt(typed.length() + 1);
        assertThat(Completion.at(typed, caret, WorkSchemas.TASKS, () -> TASKS))
                .allMatch(offer -> offer.query().substring(offer.caret()).equals(typed.substring(caret)));
    }

    private static String noise(Random random) {
        String letters = "an -:：,，'\"“”*>\n台";
        return random.ints(random.nextInt(7), 0, letters.length())
                .mapToObj(index -> letters.substring(index, index + 1))
                .collect(Collectors.joining());
    }

    private static List<String> queries(String typed) {
        return Completion.at(typed, typed.length(), WorkSchemas.TASKS, () -> TASKS).stream()
                .map(Completion::query)
                .toList();
    }

    private static Task task(String user) {
        return Task.of(user, "1", "train", TaskKind.HPC).user(user).build();
    }
}
