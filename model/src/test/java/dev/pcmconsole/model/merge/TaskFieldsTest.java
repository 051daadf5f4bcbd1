package dev.pcmconsole.model.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Sketch;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskKind;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Fails for a new field of a task until somebody has decided what the join of two reports does with it. */
class TaskFieldsTest {
    /** Where the direct source has none of these, none is the truth: the job has not started, holds nothing, and so on. */
    private static final Set<String> DIRECT_ONLY = Set.of(
            "arrayId",
            "tenant",
            "tenantInferred",
            "rawState",
            "reason",
            "held",
            "gone",
            "exitCode",
            "exitSignal",
            "started",
            "ended",
            "expectedStart",
            "elapsedSeconds",
            "elapsedFrom",
            "sharesGpu",
            "countAtLeast",
            "hosts",
            "gpuSlots",
            "pods",
            "priority",
            "blockedBy",
            "gpusHeld",
            "podReport",
            "measured",
            "archived",
            "gpuLoad",
            "gpuLoadInferred");

    /** These describe containers, and the direct source of a joined job is a batch scheduler. */
    private static final Set<String> SPEC_DIRECT_ONLY =
            Set.of("image", "flavor", "namespace", "workload", "dependency");

    @Test
    void everyFieldIsFilledFromTheOtherReportOrIsListedAsTheDirectSourcesAlone() throws ReflectiveOperationException {
        Task bare = Task.of("k", "7", "train", TaskKind.HPC)
                .jobId("7")
                .participant(ParticipantRef.direct("east"))
                .build();

        Task joined = TaskMerge.join(bare, filled(Task.class));

        assertThat(unset(joined)).containsExactlyInAnyOrderElementsOf(DIRECT_ONLY);
        assertThat(unset(joined.spec())).containsExactlyInAnyOrderElementsOf(SPEC_DIRECT_ONLY);
    }

    @Test
    void whatTheDirectSourceSaysIsNeverLost() throws ReflectiveOperationException {
        Task full = filled(Task.class);

        assertThat(TaskMerge.join(full, Task.of("k", "7", "train", TaskKind.HPC).build()))
                .isEqualTo(full);
    }

    private static List<String> unset(Record row) throws ReflectiveOperationException {
        List<String> names = new ArrayList<>();
        for (RecordComponent field : row.getClass().getRecordComponents()) {
            Object value = field.getAccessor().invoke(row);
            if (Arrays.<Object>asList(null, false, 0L, List.of(), Map.of()).contains(value)) {
                names.add(field.getName());
            }
        }
        return names;
    }

    private static <R> R filled(Class<R> type) throws ReflectiveOperationException {
        RecordComponent[] fields = type.getRecordComponents();
        Object[] values = new Object[fields.length];
        for (int i = 0; i < fields.length; i++) {
            values[i] = sample(fields[i].getGenericType());
        }
        return type.getDeclaredConstructor(
                        Stream.of(fields).map(RecordComponent::getType).toArray(Class<?>[]::new))
                .newInstance(values);
    }

    private static Object sample(Type type) throws ReflectiveOperationException {
        if (type instanceof ParameterizedType list) {
            return List.of(sample(list.getActualTypeArguments()[0]));
        }
        Class<?> plain = (Class<?>) type;
        return switch (plain.getSimpleName()) {
            case "String" -> "x";
            case "boolean", "Boolean" -> true;
            case "int", "Integer" -> 1;
            case "long", "Long" -> 1L;
            case "double", "Double" -> 1.0;
            case "Message" -> Message.verbatim("x");
            case "Instant" -> Sketch.NOW;
            default -> plain.isEnum() ? plain.getEnumConstants()[0] : filled(plain);
        };
    }
}
