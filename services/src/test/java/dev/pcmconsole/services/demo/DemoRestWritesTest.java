package dev.pcmconsole.services.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DemoRestWritesTest extends DemoFixture {
    private static final String SUBMIT = "/hpc/commitHpcTask";
    private static final String ARM = "Tidewater Arm";
    private static final String LAB = "星渚 AI Lab";
    private static final String KESTREL = "Kestrel AI";

    @ParameterizedTest
    @EnumSource(DemoSubmitFormat.class)
    void anHpcSubmitRunsInItsOwnFormatOnly(DemoSubmitFormat format) throws IOException {
        restartWith(DemoOptions.DEFAULT.withSubmitFormat(format));
        assertThat(demo.connection(RunningDemo.REST).path("submitFormat").textValue())
                .isEqualTo(format.setting());
        Stream.of(DemoSubmitFormat.values())
                .filter(other -> other != format)
                .forEach(other -> assertThat(
                                demo.rest("POST", SUBMIT, hpcBody(other)).status())
                        .isEqualTo(400));

        String id = demo.rest("POST", SUBMIT, hpcBody(format)).at("/data/taskId");
        assertThat(listed()).containsExactly("Saved");
        demo.clock.advance(Duration.ofSeconds(30));

        assertThat(listed()).containsExactly("Running");
        assertThat(demo.rest("/hpc/jobLogs/" + id).at("/data/outLogs")).contains("has 4 cores and 1 GPUs");
        assertThat(demo.rest("POST", SUBMIT, hpcBody(format)).at("/msg")).contains("already in use");
    }

    @Test
    void deletingLeavesTheJobRunningAndCancellingEndsIt() {
        String id =
                demo.rest("POST", SUBMIT, hpcBody(DemoSubmitFormat.MARCH_2024)).at("/data/taskId");
        demo.clock.advance(Duration.ofSeconds(30));
        String job = demo.rest("/hpc/jobLogs/" + id).at("/data/jobId");

        demo.rest("DELETE", "/core/deleteTask/" + id, null);
        assertThat(listed()).isEmpty();
        assertThat(cardsOf(job)).hasSize(1);

        demo.rest("DELETE", "/hpc/cancelJob?clusterId=" + id(ARM) + "&jobId=" + job, null);
        assertThat(cardsOf(job)).isEmpty();
    }

    @Test
    void aDroppedSubmitArrivesOnceAndTakesEffect() {
        String body = hpcBody(DemoSubmitFormat.MARCH_2024);
        demo.federation.dropAfterNextWrite();

        assertThatThrownBy(() -> demo.rest("POST", SUBMIT, body)).isInstanceOf(UncheckedIOException.class);

        assertThat(listed()).hasSize(1);
        assertThat(demo.federation.writes())
                .containsExactly(new DemoWrite("coordinator", "POST /pcm/v1" + SUBMIT, body.replace('\'', '"')));
    }

    @Test
    void anAiSubmitHasAResultPerClusterAndALogPerInstance() {
        RunningDemo.Answer answer = submitAi("L40S");
        String log = "/schedule/ai/getJobLog/" + adapter(KESTREL) + "/" + id(KESTREL) + "/"
                + answer.at("/data/results/1/taskId");
        demo.clock.advance(Duration.ofSeconds(30));
        String early = demo.rest(log + "/1").at("/data/log");
        demo.clock.advance(Duration.ofSeconds(30));

        assertThat(answer.json().at("/data/results").findValuesAsText("msg"))
                .containsExactly("card \"L40S\" is not offered", "");
        assertThat(demo.rest(log + "/1").at("/data/log"))
                .contains("instance 1", "\u001b[")
                .startsWith(early)
                .isNotEqualTo(early);
        assertThat(demo.rest(log + "/2").status()).isEqualTo(400);
    }

    @Test
    void aTaskOnTwoClustersIsOneTaskWithTwoSubTasks() {
        String id = submitAi("GPU").at("/data/results/0/taskId");

        assertThat(listed()).hasSize(1);
        assertThat(demo.rest("/core/task/details?id=" + id)
                        .json()
                        .at("/data/subTaskInfos")
                        .findValuesAsText("clusterId"))
                .containsExactly(id(LAB), id(KESTREL));
    }

    @Test
    void uploadedCodeReplacesThatOfOneCluster() {
        String download = "/schedule/downloadAlgorithmCode?resourceType=computeCard&card=GPU&taskType=pytorch"
                + "&dataset=mnist&algorithm=cnn&adapterId=" + adapter(LAB) + "&clusterId=";

        demo.rest(
                "POST",
                "/schedule/uploadAlgorithmCode",
                "{'adapterId':'" + adapter(LAB) + "','clusterId':'" + id(LAB)
                        + "','resourceType':'computeCard','card':'GPU','taskType':'pytorch','dataset':'mnist','algorithm':'cnn','code':'pass'}");

        assertThat(demo.rest(download + id(LAB)).at("/data/code")).isEqualTo("pass");
        assertThat(demo.rest(download + id(KESTREL)).at("/data/code")).contains("def main");
        assertThat(demo.rest("/schedule/ai/getAlgorithms/" + adapter(LAB) + "/cpu/pytorch/普通话语料")
                        .text())
                .contains("conformer");
    }

    @Test
    void anInstanceStopsAndStartsAMomentLater() {
        String query = Stream.of("adapterId", "clusterId", "id", "instanceId")
                .map(field -> field + "=" + instance().path(field).asText())
                .collect(Collectors.joining("&", "DeployInstance?", ""));

        demo.rest("POST", "/inference/stop" + query, "");
        assertThat(instance().path("status").asText()).isEqualTo("running");
        demo.clock.advance(Duration.ofSeconds(10));
        assertThat(instance().path("status").asText()).isEqualTo("stopped");
        demo.rest("POST", "/inference/start" + query, "");
        assertThat(instance().path("status").asText()).isEqualTo("deploying");
    }

    private String hpcBody(DemoSubmitFormat format) {
        String script = "'#!/bin/sh\\n#SBATCH --cpus-per-task=4'";
        String common = ",'cardCount':1,'nNode':'1','wallTime':'01:00:00','cmdScript':" + script;
        return "{'name':'my-trial',"
                + switch (format) {
                    case MARCH_2024 -> "'adapterId':" + adapter(ARM) + ",'queue':'arm-gpu'" + common;
                    case JUNE_2024 -> "'adapterIds':['" + adapter(ARM) + "'],'partition':'arm-gpu'" + common;
                    case YEAR_2025 ->
                        "'clusterId':'" + id(ARM)
                                + "','parameters':{'partition':'arm-gpu','gres':'gpu:1'},'scriptContent':" + script;
                }
                + "}";
    }

    private RunningDemo.Answer submitAi(String card) {
        return demo.rest(
                "POST",
                "/schedule/submit",
                "{'aiOption':{'taskName':'my-trial','adapterId':'" + adapter(LAB)
                        + "','aiClusterIds':['" + id(LAB) + "','" + id(KESTREL)
                        + "'],'resourceType':'computeCard','card':'" + card
                        + "','taskType':'pytorch','datasets':'mnist','algorithm':'cnn','strategy':'replication','replicas':2}}");
    }

    private List<String> listed() {
        return demo.rest("/core/task/list?pageNum=1&pageSize=9&name=my-trial")
                .json()
                .findValuesAsText("status");
    }

    private List<JsonNode> cardsOf(String job) {
        String url = demo.cluster(ARM).path("monitorServer").asText();
        return demo.query(url, "amd_gpu_gfx_activity{job_id='" + job + "'}").list("/data/result");
    }

    private JsonNode instance() {
        return demo.rest("/inference/deployInstanceList?pageNum=1&pageSize=9")
                .json()
                .at("/data/list/0");
    }

    private String id(String cluster) {
        return demo.cluster(cluster).path("id").asText();
    }

    private String adapter(String cluster) {
        return demo.cluster(cluster).path("adapterId").asText();
    }
}
