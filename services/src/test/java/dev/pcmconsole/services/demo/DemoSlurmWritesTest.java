package dev.pcmconsole.services.demo;

import static dev.pcmconsole.services.demo.RunningDemo.NEW_SLURM;
import static dev.pcmconsole.services.demo.RunningDemo.OLD_SLURM;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DemoSlurmWritesTest extends DemoFixture {
    @Test
    void aSubmittedJobRunsWritesItsOutputAndEnds() throws IOException {
        String id = submitNew(
                        "'partition':'accel','nodes':'2','tres_per_node':'gres/gpu:1','time_limit':{'set':true,'number':30}")
                .at("/job_id");
        demo.clock.advance(Duration.ofSeconds(20));
        JsonNode job = job(NEW_SLURM, id);
        Path output = mount(NEW_SLURM).resolve("ops/slurm-" + id + ".out");
        String early = Files.readString(output);
        demo.clock.advance(Duration.ofMinutes(11));

        assertThat(job.path("gres_detail")).hasSize(2);
        assertThat(job.at("/time_limit/number").asInt()).isEqualTo(30);
        assertThat(job.path("stdout_expanded").asText()).isEqualTo("/scratch/ops/slurm-" + id + ".out");
        assertThat(job(NEW_SLURM, id).at("/job_state/0").asText()).isEqualTo("COMPLETED");
        assertThat(Files.readString(output)).startsWith(early).contains("\u001b[32m", "DONE");
    }

    @Test
    void outputFilesAreBoundedAndRemovedOnClose() throws IOException {
        demo.slurm(OLD_SLURM, "jobs").list("/jobs").stream()
                .limit(90)
                .forEach(job -> job(OLD_SLURM, job.path("job_id").asText()));
        try (Stream<Path> files = Files.walk(mount(OLD_SLURM))) {
            assertThat(files.filter(Files::isRegularFile)).hasSizeBetween(50, 64);
        }

        demo.federation.close();

        assertThat(mount(OLD_SLURM)).doesNotExist();
    }

    @Test
    void anOutputPathCannotLeaveTheMount() {
        Path outside = folder.resolve("escaped.out");
        String path =
                "/scratch/" + mount(OLD_SLURM).relativize(outside).toString().replace('\\', '/');
        String id = submitOld("'standard_output':'" + path + "'").at("/job_id");
        demo.clock.advance(Duration.ofSeconds(20));

        assertThat(job(OLD_SLURM, id).path("job_state").asText()).isEqualTo("RUNNING");
        assertThat(outside).doesNotExist();
    }

    @Test
    void submitsFailOrHalfFailAsTheRealOnesDo() {
        assertThat(submitOld("'partition':'none'").at("/errors/0/error_code")).isEqualTo("2000");
        assertThat(submitOld("'partition':'gpu','gres':'gpu:h100:1'").at("/errors/0/error_code"))
                .isEqualTo("2014");
        assertThat(demo.slurm(OLD_SLURM, "jobs").list("/jobs"))
                .filteredOn(job -> job.path("name").asText().equals("trial"))
                .extracting(job -> job.path("job_state").asText())
                .containsExactly("FAILED");
        assertThat(submitOld("'environment':['A=1']").at("/errors/0/error_code"))
                .isEqualTo("2127");
        assertThat(submitNew("'environment':{'A':'1'}").at("/errors/0/error_code"))
                .isEqualTo("2127");

        RunningDemo.Answer overlong = submitOld("'partition':'debug','time_limit':61");
        demo.clock.advance(Duration.ofMinutes(1));
        assertThat(overlong.at("/errors/0/error_code")).isEqualTo("2015");
        assertThat(job(OLD_SLURM, overlong.at("/job_id")).path("state_reason").asText())
                .isEqualTo("PartitionTimeLimit");
    }

    @Test
    void aHeldJobWaitsUntilReleasedByABareBody() {
        String id = submitOld("'hold':true").at("/job_id");
        RunningDemo.Answer wrapped = demo.slurm(OLD_SLURM, "POST", "job/" + id, "{'job':{'hold':false}}");
        demo.clock.advance(Duration.ofMinutes(1));
        assertThat(wrapped)
                .matches(
                        a -> a.status() == 200 && a.at("/errors/0/error_number").equals("9001"));
        assertThat(job(OLD_SLURM, id).path("state_reason").asText()).isEqualTo("JobHeldUser");

        demo.slurm(OLD_SLURM, "POST", "job/" + id, "{'hold':false}");

        assertThat(job(OLD_SLURM, id).path("job_state").asText()).isEqualTo("RUNNING");
    }

    @Test
    void arrayTasksAreCancelledByIndexAndTheArraysIdCancelsAll() {
        String array = submitOld("'array':'0-9%2'").at("/job_id");
        demo.clock.advance(Duration.ofSeconds(10));
        String ownId = job(OLD_SLURM, array + "_0").path("job_id").asText();

        assertThat(demo.slurm(OLD_SLURM, "job/" + array + "_7").status()).isEqualTo(400);
        assertThat(cancel(ownId).at("/errors/0/error_number")).isEqualTo("2017");
        cancel(array + "_0");
        cancel(array + "_7");
        assertThat(demo.slurm(OLD_SLURM, "job/" + array).list("/jobs"))
                .extracting(job -> job.path("array_task_id").asText("")
                        + job.path("array_task_string").asText() + " "
                        + job.path("job_state").asText())
                .containsExactlyInAnyOrder("0 CANCELLED", "7 CANCELLED", "1 RUNNING", "2 RUNNING", "3-6,8-9%2 PENDING");

        cancel(array);
        assertThat(demo.slurm(OLD_SLURM, "job/" + array).json().findValuesAsText("job_state"))
                .containsOnly("CANCELLED");
        assertThat(cancel(array).status()).isEqualTo(200);
    }

    @Test
    void onlyNewerVersionsDrainAndResume() {
        String drain = "{'state':['DRAIN'],'reason':'new fan'}";
        assertThat(demo.slurm(OLD_SLURM, "POST", "node/hb-cn01", drain).status())
                .isEqualTo(405);

        demo.slurm(NEW_SLURM, "POST", "node/rw-gpu02", drain);
        demo.clock.advance(Duration.ofDays(2));
        assertThat(nodeState()).containsExactly("IDLE", "DRAIN");

        demo.slurm(NEW_SLURM, "POST", "node/rw-gpu02", "{'state':['RESUME']}");
        demo.clock.advance(Duration.ofHours(1));
        assertThat(nodeState()).containsExactly("MIXED");
    }

    @Test
    void aDroppedSubmitStillCreatesItsJob() {
        demo.federation.dropAfterNextWrite();

        assertThatThrownBy(() -> submitOld("'nodes':1")).isInstanceOf(UncheckedIOException.class);

        assertThat(demo.slurm(OLD_SLURM, "jobs").json().findValuesAsText("name"))
                .containsOnlyOnce("trial");
        assertThat(demo.federation.writes())
                .extracting(DemoWrite::route)
                .containsExactly("POST /slurm/v0.0.38/job/submit");
    }

    private RunningDemo.Answer submitOld(String fields) {
        return demo.slurm(
                OLD_SLURM,
                "POST",
                "job/submit",
                "{'script':'#!/bin/sh','job':{'name':'trial','environment':{'A':'1'}," + fields + "}}");
    }

    private RunningDemo.Answer submitNew(String fields) {
        return demo.slurm(
                NEW_SLURM,
                "POST",
                "job/submit",
                "{'job':{'script':'#!/bin/sh','current_working_directory':'/scratch/ops','environment':['A=1'],"
                        + fields + "}}");
    }

    private RunningDemo.Answer cancel(String id) {
        return demo.slurm(OLD_SLURM, "DELETE", "job/" + id, null);
    }

    private JsonNode job(String connection, String id) {
        return demo.slurm(connection, "job/" + id).json().at("/jobs/0");
    }

    private Stream<String> nodeState() {
        return demo.slurm(NEW_SLURM, "node/rw-gpu02").list("/nodes/0/state").stream()
                .map(JsonNode::asText);
    }

    private Path mount(String connection) {
        return Path.of(demo.connection(connection).at("/logs/mount/local").asText());
    }
}
