package dev.pcmconsole.services.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.source.SourceException;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FailuresTest {
    private static final String UNSPECIFIED = "{errors: [{error_number: -1, error: 'Unspecified error'}], jobs: []}";

    @RegisterExtension
    final FakeSlurm slurm = new FakeSlurm();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            500 | {errors: [{error_number: -1}], jobs: []}   | UNAUTHORIZED | slurm.probablyRefused
            500 | {errors: [{errno: -1}], jobs: []}          | UNAUTHORIZED | slurm.probablyRefused
            511 | {jobs: [], errors: [{error_number: 1007}]} | UNAUTHORIZED | slurm.refused
            500 | {jobs: [], errors: [{error_code: 1007}]}   | UNAUTHORIZED | slurm.refused
            403 | {message: 'from a proxy'}                  | UNAUTHORIZED | slurm.refused
            502 | {jobs: [], errors: [{error_number: 1800}]} | UNREACHABLE  | slurm.controllerSilent
            200 | {jobs: [], errors: [{description: 'odd'}]} | ERROR        | slurm.failed
            200 | {jobs: [], errors: [null]}                 | ERROR        | slurm.failed
            500 | {jobs: [], errors: []}                     | ERROR        | slurm.notSlurm
            200 | {errors: [], meta: null}                   | ERROR        | slurm.notSlurm
            200 | {jobs: {job_id: 1}}                        | ERROR        | slurm.notSlurm
            200 | [1, 2]                                     | ERROR        | slurm.notSlurm
            """)
    void aFailedListIsNeverAnEmptyOne(int status, String body, SourceState state, String key) {
        assertFails(slurm.answer("jobs", status, body), state, key);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            401 | Authentication needed    | UNAUTHORIZED | slurm.refused
            500 | Authentication is amiss  | UNAUTHORIZED | slurm.refused
            500 | Out of order             | ERROR        | source.unexpectedReply
            200 | <html>Sign in</html>     | ERROR        | source.html
            404 | Not here                 | ERROR        | slurm.noRoute
            200 | {"jobs": [{"job_id": 1}  | ERROR        | source.cut
            200 | {"jobs": [{"job_id": 1,  | ERROR        | source.cut
            200 | {"jobs": []              | ERROR        | source.cut
            """)
    void explainsRepliesThatAreNotJson(int status, String body, SourceState state, String key) {
        assertFails(slurm.raw("jobs", status, body), state, key);
    }

    @Test
    void aStoppedSlurmdbdSpoilsNoListOfTheController() throws SourceException {
        String stopped = "{error_number: 111, source: 'slurmdb_tres_get'}";

        slurm.answer("partitions", 500, "{partitions: [{name: 'cpu'}], errors: [" + stopped + "]}");
        Report report = slurm.read();
        assertThat(report.queues()).hasSize(1);
        assertThat(report.problems()).isEmpty();

        slurm.source().expireCaches();
        slurm.answer("partitions", 500, "{partitions: [], errors: [" + stopped + ", {error_number: 1800}]}");
        assertFails(slurm, SourceState.UNREACHABLE, "slurm.controllerSilent");
    }

    @Test
    void boundsNestingInFieldsThatAreNotEvenRead() {
        slurm.raw("jobs", 200, "{\"jobs\": [{\"extra\": " + "[".repeat(5000));

        assertFails(slurm, SourceState.ERROR, "source.tooDeep");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ping", "nodes", "partitions", "jobs"})
    void anyFailedCallFailsTheRoundInSlurmsOwnWords(String route) {
        slurm.answer(route, 500, "{errors: [{errno: 42, description: 'Busy', error: 'Try later'}]}");

        assertThat(slurm.failure().reason())
                .isEqualTo(Message.of("slurm.failed", "/slurm/v0.0.38/" + route, "Busy: Try later", "42"));
    }

    @Test
    void theTokensOwnExpiryTellsWhyItWasRefused() {
        Instant expiry = FakeSlurm.START.minusSeconds(5);
        slurm.signedInAs("ops", FakeSlurm.tokenUntil(expiry)).answer("jobs", 500, UNSPECIFIED);

        assertFails(slurm, SourceState.UNAUTHORIZED, "slurm.expired");
        assertThat(slurm.failure().reason().arguments()).containsExactly(expiry);
    }

    @Test
    void theSameBodyAfterALongWaitIsAStoppedController() {
        slurm.answer("jobs", 500, UNSPECIFIED).thinkFor(Duration.ofSeconds(9));

        assertFails(slurm, SourceState.UNREACHABLE, "slurm.controllerSilent");
    }

    @Test
    void namesAMissingTokenAndDoesNotTrustTheVersionThatRefusedIt() throws SourceException {
        slurm.signedInAs("ops", null).version(45).raw("ping", 401, "Who are you?");
        assertFails(slurm, SourceState.UNAUTHORIZED, "slurm.noToken");
        assertThat(slurm.calls()).containsExactly("45/ping");

        slurm.version(44).answer("ping", 200, "{pings: []}").read();
        assertThat(slurm.calls()).startsWith("45/ping", "44/ping");
    }

    @Test
    void namesAMissingUser() {
        slurm.signedInAs(null, "opaque").raw("ping", 401, "Who are you?");

        assertFails(slurm, SourceState.UNAUTHORIZED, "slurm.noUser");
    }

    private static void assertFails(FakeSlurm slurm, SourceState state, String key) {
        SourceException failure = slurm.failure();
        assertThat(failure.reason().key()).isEqualTo(key);
        assertThat(failure.state()).isEqualTo(state);
    }
}
