package dev.pcmconsole.services.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.testing.Writing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Replays what a real 22.05 answered to writes. */
class SlurmWriteCapturesConformance {
    private static final Path CAPTURES = Path.of(System.getProperty("pcm.shared"), "captures", "slurm", "v0.0.38");

    @RegisterExtension
    final FakeSlurm slurm = new FakeSlurm();

    @ParameterizedTest
    @CsvSource({"submit-ok, 1", "submit-held, 9", "submit-over-limit, 11"})
    void anIdIsAJob(String exchange, String id) throws Exception {
        assertThat(answering(exchange)
                        .send(SubmitJobTest.ORDER, Writing.atConnection("site"))
                        .message()
                        .arguments())
                .startsWith(id);
    }

    @ParameterizedTest
    @ValueSource(strings = {"submit-invalid-partition", "submit-unavailable-gres", "submit-no-environment"})
    void aRefusedSubmitFails(String exchange) throws Exception {
        assertThat(answering(exchange).failure(SubmitJobTest.ORDER, Writing.atConnection("site")))
                .isEqualTo("slurmwrite.refused");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cancel-not-owner", "release-not-owner", "hold-wrapped-body", "hold-unknown-job"})
    void aRefusedChangeFails(String exchange) throws Exception {
        String jobs = Files.readString(CAPTURES.resolve("jobs.json"));
        Task waiting = new SlurmsOwnView(
                        slurm.raw("jobs", 200, jobs).raw("job/7", 200, jobs).read())
                .task("7");

        assertThat(answering(exchange).failure(new TaskActions.Hold(), Writing.at(waiting)))
                .isEqualTo("slurmwrite.refused");
    }

    private Writing answering(String exchange) throws IOException {
        JsonNode entry = FakeSlurm.tree(Files.readString(CAPTURES.resolve("index.json")))
                .valueStream()
                .filter(candidate -> candidate.path("name").asText().equals(exchange))
                .findFirst()
                .orElseThrow();
        String body = Files.readString(CAPTURES.resolve(entry.path("file").asText()));
        return new Writing(slurm.onWrite(FakeSlurm.response(entry.path("status").asInt(), body), () -> {})
                .source());
    }
}
