package dev.pcmconsole.model.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.Sketch;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskBuilder;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.model.task.TaskState;
import java.time.Clock;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class FilterTest {
    private static final Clock CLOCK = Clock.fixed(Sketch.NOW, ZoneId.of("Asia/Shanghai"));
    private static final List<Task> TASKS = List.of(
            task("1", "Train LLM")
                    .state(TaskState.PENDING)
                    .tenant("lab")
                    .gpus(8L)
                    .submitted(Sketch.ago(180))
                    .build(),
            task("2", "天气预报")
                    .state(TaskState.RUNNING)
                    .tenant("test")
                    .gpus(4L)
                    .elapsedSeconds(9000L)
                    .memoryBytes(48L << 30)
                    .submitted(Sketch.ago(30))
                    .hosts(List.of("n1", "n2"))
                    .build(),
            task("3", "o'brien:x")
                    .state(TaskState.FAILED)
                    .tenant("lab-2")
                    .held(true)
                    .exitCode(-1L)
                    .build());

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                    | 123
            llm                                   | 1
            天气                                  | 2
            lab -llm                              | 3
            "train llm"                           | 1
            “train llm”                           | 1
            o'brien                               | 3
            "brien:x"                             | 3
            source                                | ``
            STATE:Pending                         | 1
            state:pending,failed                  | 13
            state：pending，failed                | 13
            tenant:lab                            | 1
            tenant:lab*                           | 13
            name:'train llm'                      | 1
            -tenant:test                          | 13
            hosts:n2                              | 2
            held:true                             | 3
            gpus>4                                | 1
            gpus>=4                               | 12
            gpus<5                                | 2
            gpus:4,8                              | 12
            -gpus:*                               | 3
            exitCode<0                            | 3
            elapsedSeconds>2h                     | 2
            elapsedSeconds>2h30m                  | ``
            memoryBytes>40Gi                      | 2
            submitted>2h                          | 1
            submitted<2h                          | 2
            submitted>2026-03-10T19:00            | 2
            submitted>2026-03-10t10:00z           | 2
            submitted>2026-03-10                  | 12
            state:pending gpus>4 -tenant:test     | 1
            """)
    void keepsTheRowsThatMatch(String query, String ids) throws FilterException {
        assertThat(matches(query)).isEqualTo(ids);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            stat:running          | filter.misspeltField
            http://head           | filter.unknownField
            state:runing          | filter.unknownChoice
            held:yes              | filter.unknownChoice
            state:                | filter.noValue
            gpus>1,000            | filter.oneValue
            gpus>many             | filter.notNumber
            memoryBytes>2h        | filter.notNumber
            submitted>yesterday   | filter.notTime
            submitted>2026-02-31  | filter.notTime
            name>a                | filter.notOrdered
            name:"open            | filter.openQuote
            """)
    void aMistakeIsRefusedAndNeverAnEmptyTable(String query, String key) {
        assertThatThrownBy(() -> matches(query))
                .isInstanceOfSatisfying(
                        FilterException.class, e -> assertThat(e.reason().key()).isEqualTo(key));
    }

    @Test
    void unknownValuesSortLastInBothDirections() {
        Field<Task> gpus = WorkSchemas.TASKS.field("gpus");

        assertThat(TASKS.stream().sorted(gpus.order(false)).map(Task::id)).containsExactly("2", "1", "3");
        assertThat(TASKS.stream().sorted(gpus.order(true)).map(Task::id)).containsExactly("1", "2", "3");
    }

    @ParameterizedTest
    @EnumSource
    void aSchemasNamesAreUniqueAndHoldItsBriefOnes(RowKind kind) {
        Schema<?> schema = Schema.of(kind);

        assertThat(schema.names()).containsAll(schema.brief()).map(Names::lower).doesNotHaveDuplicates();
    }

    @Property(seed = "21", tries = 2000)
    void anyTermIsRefusedOrIsTheOppositeOfItsNegation(@ForAll("terms") String term) {
        try {
            Predicate<Task> plain = Filter.parse(term, WorkSchemas.TASKS, CLOCK);
            Predicate<Task> negated = Filter.parse("-" + term, WorkSchemas.TASKS, CLOCK);
            assertThat(TASKS).allMatch(task -> plain.test(task) != negated.test(task));
        } catch (FilterException refused) {
            assertThat(refused.reason().key()).startsWith("filter.");
        }
    }

    @Provide
    Arbitrary<String> terms() {
        return Combinators.combine(
                        Arbitraries.of("name", "state", "gpus", "submitted", "held", "hosts", "elapsedSeconds", "x"),
                        Arbitraries.of(":", ">", "<", ">=", "<=", ""),
                        Arbitraries.strings().withChars("019.,*\"'-:hdGiTl天").ofMaxLength(12))
                .as((field, operator, value) -> field + operator + value);
    }

    @Property(seed = "22")
    void theTermForAValueFindsThatValue(
            @ForAll
                    @StringLength(min = 1, max = 12)
                    @Chars({'a', 'Σ', 'İ', '天', ' ', '\u001C', '\u00A0', '"', '\'', '“', '”', ',', '，', '*', ':', '-'})
                    String name)
            throws FilterException {
        assertThat(Filter.parse(Filter.term("name", name), WorkSchemas.TASKS, CLOCK))
                .accepts(task("1", name).build());
    }

    @Property(seed = "23", tries = 3000)
    void aWildcardMatchesAsARegularExpressionWould(
            @ForAll @StringLength(max = 6) @Chars({'a', 'B', '*'}) String pattern,
            @ForAll @StringLength(max = 6) @Chars({'A', 'b'}) String text) {
        assertThat(new Glob(pattern).test(text)).isEqualTo(text.matches("(?i)" + pattern.replace("*", ".*")));
    }

    private static String matches(String query) throws FilterException {
        return TASKS.stream()
                .filter(Filter.parse(query, WorkSchemas.TASKS, CLOCK))
                .map(Task::id)
                .collect(Collectors.joining());
    }

    private static TaskBuilder task(String id, String name) {
        return Task.of(id, id, name, TaskKind.HPC).origins(List.of(new Origin("source", id)));
    }
}
