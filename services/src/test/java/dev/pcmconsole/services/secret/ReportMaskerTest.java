package dev.pcmconsole.services.secret;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskKind;
import java.lang.invoke.MethodType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReportMaskerTest {
    private static final String TOKEN = "own-token-4711";
    private static final Origin ORIGIN = new Origin("lab", "7");

    private final Redactor redactor = new Redactor();
    private final ReportMasker masker = new ReportMasker(redactor);

    private static Task task(String name) {
        return Task.of("lab/7", "7", name, TaskKind.HPC)
                .origins(List.of(ORIGIN))
                .build();
    }

    private List<Task> mask(Task... tasks) {
        return masker.mask(Report.at(Instant.EPOCH).tasks(List.of(tasks)).build())
                .tasks();
    }

    /** The report is built by reflection, so this covers a field or a kind of row that is added later. */
    @Test
    void everyTextOfEveryKindOfRowIsMasked() throws ReflectiveOperationException {
        redactor.remember(TOKEN);
        Report report = (Report) filled(Report.class);

        assertThat(masker.mask(report).toString())
                .doesNotContain(TOKEN)
                .hasSameSizeAs(report.toString().replace(TOKEN, Masking.MASK));
        assertThat(report.toString().split(TOKEN, -1)).hasSizeGreaterThan(150);
    }

    /** A value of this type with the token in each of its texts, except those that the console itself makes up. */
    private static Object filled(Type type) throws ReflectiveOperationException {
        if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            Object first = filled(arguments[0]);
            return generic.getRawType() == Map.class
                    ? Map.of(first, filled(arguments[1]))
                    : generic.getRawType() == Set.class ? Set.of(first) : List.of(first);
        }
        Class<?> plain = (Class<?>) type;
        Optional<?> sample = Stream.of(
                        "a " + TOKEN,
                        ORIGIN,
                        new ParticipantRef("lab", TOKEN),
                        Message.verbatim(TOKEN),
                        1,
                        1L,
                        1.0,
                        true,
                        Instant.EPOCH,
                        Duration.ZERO)
                .filter(MethodType.methodType(plain).wrap().returnType()::isInstance)
                .findFirst();
        if (sample.isPresent() || plain.isEnum()) {
            return plain.isEnum() ? plain.getEnumConstants()[0] : sample.get();
        }
        List<Object> values = new ArrayList<>();
        for (RecordComponent component : plain.getRecordComponents()) {
            values.add(filled(component.getGenericType()));
        }
        return plain.getDeclaredConstructor(Stream.of(plain.getRecordComponents())
                        .map(RecordComponent::getType)
                        .toArray(Class<?>[]::new))
                .newInstance(values.toArray());
    }

    @ParameterizedTest
    @CsvSource({
        "fit --token hush,fit --token ••••",
        "run-own-token-4711-b,run-••••-b",
        "HF_TOKEN=123456,HF_TOKEN=••••",
        "tokens=hush,tokens=••••",
        "token:hush,token:••••",
        "token:9090,token:••••",
        "http://token:9090@lab,http://••••@lab",
        "login as admin failed,login as •••• failed"
    })
    void masksASecretInAName(String name, String masked) {
        redactor.remember(TOKEN);
        redactor.remember("admin");

        assertThat(mask(task(name))).containsExactly(task(masked));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "train",
                "admin",
                "sweep max_tokens=512",
                "tokens=2B-lr3",
                "tokenizer=bpe",
                "http://token-factory:9090",
                "https://lab.secret-prom:9090/metrics",
                "ghcr.io/ml/token-tagger:v2"
            })
    void leavesAnOrdinaryRowTheSameObject(String name) {
        redactor.remember("admin");
        Task task = task(name);

        assertThat(mask(task).get(0)).isSameAs(task);
        assertThat(masker.unmasked(Task.class, ORIGIN)).isEmpty();
    }

    @Test
    void anUnchangedRowStaysSharedUntilASecretIsLearnt() {
        Task task = task(TOKEN + " --password hush");
        Task first = mask(task).get(0);

        assertThat(mask(task("new"), task).get(1)).isSameAs(first);

        redactor.remember(TOKEN);

        assertThat(mask(task)).containsExactly(task("•••• --password ••••"));
    }

    @Test
    void theSourceGetsItsOwnRowBack() {
        Task task = task("fit --token hush");
        mask(task);

        assertThat(masker.unmasked(Task.class, ORIGIN.carried())).hasValue(task);
        assertThat(masker.unmasked(ServingJob.class, ORIGIN)).isEmpty();
        assertThat(masker.unmasked(Task.class, new Origin("lab", "8"))).isEmpty();
    }
}
