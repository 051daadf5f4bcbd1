package dev.pcmconsole.services.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Message;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** With a small limit. The benchmark {@code endless} has the real one, and also the lists that only a size in bytes or tokens stops. */
class EndlessListsConformance {
    private static final int LIMIT = 3000;

    private static EndlessRun run;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        run = new EndlessRun(folder, Duration.ofMinutes(1));
    }

    @AfterAll
    static void stop() {
        run.close();
    }

    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"GRPC_MESSAGE", "REST_REPLY", "TENSORFUSION_DEVICES"})
    void isRefusedAndSpoilsNothing(EndlessList list) throws Exception {
        Message refusal = run.refusalOf(list, LIMIT);

        if (list.refusals.contains("source.tooManyRecords")) {
            assertThat(refusal.arguments()).element(1).isEqualTo(LIMIT);
        }
    }
}
