package dev.pcmconsole.services.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.SubmitHpc;
import dev.pcmconsole.model.action.SubmitHpcBuilder;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.testing.Writing;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import mockwebserver3.MockResponse;
import mockwebserver3.SocketEffect;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SubmitJobTest {
    private static final Target SITE = Writing.atConnection("site");
    static final SubmitHpc ORDER = new SubmitHpc(
            "fold",
            "gpu",
            "bio",
            2L,
            8L,
            4L,
            Duration.ofSeconds(5401),
            "/scratch",
            Map.of("A", "b=c"),
            "#!/bin/sh\r\ntrue\r\n");

    @RegisterExtension
    final FakeSlurm slurm = new FakeSlurm();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        38 | /script     | {nodes: '2', gres: 'gpu:4', time_limit: 91, environment: {A: 'b=c', PATH: '/usr/local/bin:/usr/bin:/bin', SLURM_SUBMIT_DIR: '/scratch', USER: 'ops', LOGNAME: 'ops'}}
        39 | /script     | {nodes: '2', tres_per_node: 'gres:gpu:4', time_limit: {set: true, infinite: false, number: 91}}
        40 | /script     | {tres_per_node: 'gres/gpu:4', environment: ['A=b=c', 'PATH=/usr/local/bin:/usr/bin:/bin', 'SLURM_SUBMIT_DIR=/scratch', 'USER=ops', 'LOGNAME=ops']}
        45 | /job/script | {name: 'fold', partition: 'gpu', account: 'bio', tasks_per_node: 8, current_working_directory: '/scratch'}
        """)
    void speaksEachVersion(int version, String script, String fields) throws Exception {
        slurm.version(version).onWrite(FakeSlurm.json(200, "{job_id: 7}"), () -> {});

        assertThat(writing().send(ORDER, SITE).message()).isEqualTo(Message.of("slurmwrite.submitted", "7"));

        assertThat(slurm.writes().get(0).getTarget()).isEqualTo("/slurm/v0.0." + version + "/job/submit");
        assertThat(sent().at(script).asText())
                .startsWith("#!/bin/sh\nexport HOME=")
                .endsWith("; true\n")
                .hasLineCount(2);
        assertThat(sent().path("job").properties())
                .containsAll(FakeSlurm.tree(fields).properties());
    }

    @Test
    void aDroppedSubmitArrivesOnceAndIsFoundByItsMark() throws Exception {
        slurm.read();
        slurm.onWrite(
                new MockResponse.Builder()
                        .onResponseStart(new SocketEffect.CloseSocket())
                        .build(),
                () -> {});

        writing().assertUnknown(ORDER, SITE);

        assertThat(slurm.writes()).hasSize(1);
        slurm.jobs("{job_id: 6, name: 'fold', comment: 'pcm-console:another'}");
        assertThat(checkAfter(0)).contains(Outcome.UNKNOWN);
        assertThat(checkAfter(10)).contains(Outcome.FAILED);
        assertThat(checkAfter(300)).as("once Slurm may have forgotten it").isEmpty();
        slurm.jobs("{job_id: 7, comment: " + sent().at("/job/comment") + "}");
        assertThat(checkAfter(0)).contains(Outcome.DONE);
        assertThat(slurm.writes()).hasSize(1);
    }

    @Test
    void anAnswerThatProvesNothingIsUnknown() {
        for (MockResponse unclear : List.of(
                FakeSlurm.json(500, "{errors: [{error_number: 5004, error: 'Socket timed out'}]}"),
                FakeSlurm.json(500, "{errors: [{error_number: 1802}]}"),
                FakeSlurm.json(200, "{errors: []}"),
                FakeSlurm.response(500, "Internal Server Error"),
                FakeSlurm.response(200, "<html>"))) {
            slurm.onWrite(unclear, () -> {});
            writing().assertUnknown(ORDER, SITE);
        }
    }

    @Test
    void aClearRefusalIsAFailure() {
        slurm.onWrite(FakeSlurm.json(500, "{errors: [{error_code: 2000, error: 'Invalid partition'}]}"), () -> {});
        assertThat(writing().failure(ORDER, SITE)).isEqualTo("slurmwrite.refused");
        slurm.onWrite(FakeSlurm.response(401, "Authentication failure"), () -> {});
        assertThat(writing().failure(ORDER, SITE)).isEqualTo("slurm.refused");
    }

    @Test
    void sendsNoJobThatWouldGoWrongUnnoticed() {
        assertThat(writing()
                        .failure(SubmitHpcBuilder.builder(ORDER).script("true").build(), SITE))
                .isEqualTo("slurmwrite.noInterpreter");
        assertThat(writing()
                        .failure(
                                SubmitHpcBuilder.builder(ORDER)
                                        .coresPerNode(65_537L)
                                        .build(),
                                SITE))
                .isEqualTo("slurmwrite.tooManyCores");
        assertThat(slurm.writes()).isEmpty();
    }

    private Optional<Outcome> checkAfter(int seconds) throws SourceException {
        return writing().check(ORDER, SITE, FakeSlurm.START.minusSeconds(seconds));
    }

    private JsonNode sent() {
        return FakeSlurm.tree(slurm.writes().get(0).getBody().utf8());
    }

    private Writing writing() {
        return new Writing(slurm.source());
    }
}
