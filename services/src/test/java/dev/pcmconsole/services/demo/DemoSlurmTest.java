package dev.pcmconsole.services.demo;

import static dev.pcmconsole.services.demo.RunningDemo.NEW_SLURM;
import static dev.pcmconsole.services.demo.RunningDemo.OLD_SLURM;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.services.pcmwire.HpcInfo;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class DemoSlurmTest extends DemoFixture {
    @Test
    void eachSiteAnswersOnlyItsOwnVersions() {
        assertThat(demo.slurm(OLD_SLURM, "ping").json().at("/pings/0/ping").asText())
                .isEqualTo("UP");
        assertThat(demo.slurm(NEW_SLURM, "ping")
                        .json()
                        .at("/meta/slurm/release")
                        .asText())
                .startsWith("25.11");
        assertThat(demo.send(demo.slurmRequest(OLD_SLURM, "/slurm/v0.0.39/ping"))
                        .status())
                .isEqualTo(404);
        assertThat(demo.send(demo.slurmRequest(NEW_SLURM, "/slurm/v0.0.45/ping"))
                        .text())
                .startsWith("Unable to find");
    }

    @Test
    void aMissingOrWrongTokenIsRefusedInEachReleasesWay() {
        String header = "X-SLURM-USER-TOKEN";
        assertThat(demo.send(demo.slurmRequest(OLD_SLURM, "/slurm/v0.0.45/ping").removeHeader(header))
                        .status())
                .isEqualTo(401);
        assertThat(demo.send(demo.slurmRequest(OLD_SLURM, "/slurm/v0.0.38/jobs").header(header, "x"))
                        .status())
                .isEqualTo(500);
        assertThat(demo.send(demo.slurmRequest(NEW_SLURM, "/slurm/v0.0.44/jobs").header(header, "x"))
                        .status())
                .isEqualTo(511);
    }

    @Test
    void unfinishedJobsAreTheCoordinatorsTasksWithTheSameStart() {
        long id = demo.participant(
                        demo.connection(OLD_SLURM).path("participant").asText())
                .getParticipantId();
        Map<String, Long> starts = demo.tasks(id).getHpcInfoListList().stream()
                .filter(task -> task.getStatus().equals("Running"))
                .collect(Collectors.toMap(
                        HpcInfo::getJobId,
                        task -> OffsetDateTime.parse(task.getStartTime().replace(' ', 'T') + "+08:00")
                                .toEpochSecond()));

        assertThat(demo.slurm(OLD_SLURM, "jobs").list("/jobs").stream()
                        .filter(job -> job.path("job_state").asText().equals("RUNNING"))
                        .collect(Collectors.toMap(
                                job -> job.path("job_id").asText(),
                                job -> job.path("start_time").asLong())))
                .isNotEmpty()
                .isEqualTo(starts);
    }

    @Test
    void holdsArraysAndFailuresOutlastAJumpOfDays() {
        demo.clock.advance(Duration.ofDays(3));
        List<JsonNode> jobs = demo.slurm(NEW_SLURM, "jobs").list("/jobs");

        assertThat(jobs)
                .extracting(job -> job.path("state_reason").asText())
                .contains("JobHeldUser", "JobArrayTaskLimit", "NonZeroExitCode");
        assertThat(jobs).anyMatch(job -> job.path("array_task_string").asText().matches("\\d+-\\d+%4"));
        assertThat(jobs.stream()
                        .filter(job -> job.at("/job_state/0").asText().equals("RUNNING"))
                        .mapToInt(job -> job.at("/cpus/number").asInt())
                        .sum())
                .isEqualTo(demo.slurm(NEW_SLURM, "nodes").list("/nodes").stream()
                        .mapToInt(node -> node.path("alloc_cpus").asInt())
                        .sum());
    }

    @Test
    void oneNodeIsDownAndOneDrainsEachWithAReason() {
        assertThat(demo.slurm(NEW_SLURM, "nodes").list("/nodes"))
                .filteredOn(node -> !node.path("reason").asText().isEmpty())
                .extracting(node -> node.path("state").toString())
                .containsExactly("[\"MIXED\",\"DRAIN\"]", "[\"DOWN\",\"NOT_RESPONDING\"]");
    }

    @Test
    void singleRecordsAreFoundOrRefused() {
        String id = demo.slurm(OLD_SLURM, "jobs").json().at("/jobs/0/job_id").asText();

        assertThat(demo.slurm(OLD_SLURM, "job/" + id)
                        .json()
                        .at("/jobs/0/job_id")
                        .asText())
                .isEqualTo(id);
        assertThat(demo.slurm(OLD_SLURM, "node/hb-gpu01")
                        .json()
                        .at("/nodes/0/gres_used")
                        .asText())
                .isEqualTo("gpu:a100:8(IDX:0-7)");
        assertThat(demo.slurm(OLD_SLURM, "partition/gpu")
                        .json()
                        .at("/partitions/0/nodes")
                        .asText())
                .isEqualTo("hb-gpu[01-06]");
        assertThat(demo.slurm(NEW_SLURM, "partition/batch")
                        .json()
                        .at("/partitions/0/maximums/time/infinite")
                        .asBoolean())
                .isTrue();
        assertThat(demo.slurm(OLD_SLURM, "job/1").status()).isEqualTo(500);
        assertThat(demo.slurm(NEW_SLURM, "job/1").status()).isEqualTo(404);
        assertThat(demo.slurm(NEW_SLURM, "node/none"))
                .matches(a -> a.status() == 200 && a.list("/errors").size() == 1);
    }
}
