package dev.pcmconsole.services.slurm.rest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.services.secret.Masking;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Slurm's answer to a write.
 *
 * @param jobId of a job that was created, whatever the errors beside it say
 * @param remarks its errors, its warnings and the words of the site's submit filter
 */
record WriteAnswer(Answer answer, @Nullable Long jobId, String remarks) {
    private static final int MOST_ENTRIES = 5;
    private static final long NO_JOB_ID = 0xFFFF_FFFEL;

    static WriteAnswer of(String path, int status, Duration waited, JsonNode body) {
        List<SlurmError> errors = entries(body.path("errors")).toList();
        long id =
                Math.max(body.path("job_id").asLong(), body.at("/result/job_id").asLong());
        // On later releases a cancel answers 200, and lists here each job that it did not reach.
        Stream<SlurmError> perJob =
                body.path("status").valueStream().limit(MOST_ENTRIES).map(job -> SlurmError.of(job.path("error")));
        String remarks = Stream.concat(
                        Stream.of(errors.stream(), entries(body.path("warnings")), perJob)
                                .flatMap(list -> list)
                                .map(SlurmError::text),
                        Stream.of(
                                Masking.excerpt(body.path("job_submit_user_msg").asText(""))))
                .filter(text -> !text.isEmpty())
                .distinct()
                .collect(Collectors.joining("; "));
        return new WriteAnswer(
                new Answer(path, status, waited, null, null, false, errors, false),
                id > 0 && id < NO_JOB_ID ? id : null,
                remarks);
    }

    /** Whether slurmrestd lost the controller in mid-call, so that the write may yet take effect. */
    boolean controllerSilent() {
        return answer.errors().stream().anyMatch(SlurmError::unanswered)
                || (answer.hasError(SlurmError.UNSPECIFIED) && answer.slow());
    }

    private static Stream<SlurmError> entries(JsonNode list) {
        return list.valueStream().limit(MOST_ENTRIES).map(SlurmError::of);
    }
}
