package dev.pcmconsole.services.demo;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import okhttp3.MediaType;
import okhttp3.RequestBody;
import org.junit.jupiter.api.Test;

class DemoRestTest extends DemoFixture {
    private static final String TASKS = "/core/task/list?pageNum=1&pageSize=500";
    private static final String NO_TASK = "/core/task/details?id=1&name=none";
    private static final String CREATE = "/adapter/cluster/create";

    @Test
    void pagesAreCappedAndTogetherHoldEveryTaskNewestFirst() {
        int total = demo.rest(TASKS).json().at("/data/total").asInt();
        List<JsonNode> tasks = IntStream.rangeClosed(1, total / 100 + 1)
                .mapToObj(page -> demo.rest("/core/task/list?pageSize=500&pageNum=" + page)
                        .list("/data/list"))
                .flatMap(List::stream)
                .toList();

        assertThat(demo.rest(TASKS).list("/data/list")).hasSize(100);
        assertThat(tasks)
                .extracting(task -> task.path("id").textValue())
                .hasSize(total)
                .doesNotHaveDuplicates()
                .allMatch(id -> id.length() == 19);
        assertThat(tasks)
                .extracting(task -> task.path("commitTime").asText())
                .isSortedAccordingTo(Comparator.reverseOrder());
        assertThat(tasks)
                .extracting(task -> task.path("status").asText())
                .contains("Running", "Succeeded", "Failed", "Waiting");
        assertThat(demo.rest(TASKS + "&name=none").json().at("/data/list").isNull())
                .isTrue();
    }

    @Test
    void requestsAreHeldToTheFrameworksRules() {
        String adapter = demo.cluster("Kestrel AI").path("adapterId").asText();
        String good = "{\"name\":\"x\",\"adapterId\":\"" + adapter + "\"}";

        assertThat(demo.send(demo.restRequest(TASKS).removeHeader("Authorization")))
                .isEqualTo(new RunningDemo.Answer(401, ""));
        assertThat(demo.rest("/none").status()).isEqualTo(404);
        assertThat(demo.rest(CREATE).status()).isEqualTo(405);
        assertThat(demo.rest("/core/task/list?pageNum=1&pageSize=").at("/msg")).contains("\"pageSize\" is not set");
        assertThat(demo.rest("POST", CREATE, "{'name':'x','adapterId':" + adapter + "}")
                        .at("/msg"))
                .contains("type mismatch");
        assertThat(demo.rest("POST", CREATE, good.replace("name", "Name")).at("/code"))
                .isEqualTo("100002");
        assertThat(demo.send(demo.restRequest(CREATE).post(RequestBody.create(good, MediaType.get("text/plain"))))
                        .at("/msg"))
                .contains("is not set");
        assertThat(demo.rest("POST", CREATE, good + " ".repeat(1 << 20)).status())
                .isEqualTo(413);
        assertThat(demo.clusters()).hasSize(3);
    }

    @Test
    void clustersAreCreatedReplacedAndDeleted() {
        JsonNode arm = demo.cluster("Tidewater Arm");
        String keys = "'adapterId':'" + arm.path("adapterId").asText() + "','name':'slurm_arm'";
        assertThat(arm.path("name").asText()).isEqualTo("slurm_arm");
        assertThat(arm.path("sk").asText()).startsWith(DemoFederation.PLANTED_SECRET);

        demo.rest("POST", CREATE, "{" + keys + ",'nickname':'Second'}");
        demo.rest(
                "PUT",
                "/adapter/cluster/update",
                "{" + keys + ",'nickname':'First','id':'" + arm.path("id").asText() + "'}");
        demo.rest(
                "DELETE",
                "/adapter/cluster/delete?id="
                        + demo.cluster("Kestrel AI").path("id").asText(),
                null);

        assertThat(demo.clusters())
                .extracting(c -> c.path("nickname").asText())
                .containsExactly("星渚 AI Lab", "First", "Second");
        assertThat(demo.cluster("First").path("sk").asText()).isEmpty();
        assertThat(resources("{}").at("/data/2/msg")).contains("did not answer");
        assertThat(demo.federation.writes()).hasSize(3);
    }

    @Test
    void freeCardsAgreeWithTheClustersPrometheus() throws IOException {
        restartWith(DemoOptions.DEFAULT.with(DemoSwitch.REST_FLAT_RESOURCES));
        JsonNode cluster = demo.cluster("Kestrel AI");
        JsonNode cards = resourcesOf(cluster).get(0);

        assertThat(cards.at("/total/value").asInt()).isEqualTo(72);
        assertThat(demo.query(cluster.path("monitorServer").asText(), "DCGM_FI_DEV_GPU_UTIL{exported_pod=''}")
                        .list("/data/result"))
                .hasSize(cards.at("/available/value").asInt());
    }

    @Test
    void oneClusterListsJobSizesAndAnotherItsCapacity() {
        List<JsonNode> sizes = resourcesOf(demo.cluster("Kestrel AI")).subList(0, 4);

        assertThat(sizes)
                .extracting(size -> size.at("/resource/total/value").asInt())
                .containsExactly(1, 2, 4, 8);
        assertThat(sizes.get(0).path("baseResources").findValuesAsText("type"))
                .containsExactly("CPU", "MEMORY", "STORAGE");
        assertThat(resourcesOf(demo.cluster("星渚 AI Lab"))).isNotEmpty().allMatch(usage -> usage.has("total"));
    }

    @Test
    void theListsAndFiguresOfAnAiClusterAnswer() {
        JsonNode cluster = demo.cluster("Kestrel AI");
        String adapter = cluster.path("adapterId").asText();
        String both = adapter + "/" + cluster.path("id").asText();

        assertThat(demo.rest("/adapter/list?pageNum=1&pageSize=9&type=1").at("/data/list/0/id"))
                .isEqualTo(adapter);
        assertThat(demo.rest("/adapter/cluster/get?id=" + cluster.path("id").asText())
                        .json()
                        .path("data"))
                .isEqualTo(cluster);
        assertThat(demo.rest("/schedule/ai/getStrategies").at("/data/strategies/0"))
                .isEqualTo("replication");
        assertThat(demo.rest("/schedule/ai/getDatasets/" + adapter).at("/data/datasets/0"))
                .isEqualTo("mnist");
        assertThat(demo.rest("/schedule/getComputeCardsByCluster/" + both).at("/data/cards/0"))
                .isEqualTo("L40S");
        assertThat(demo.rest("/schedule/getClusterBalanceById/" + both)
                        .json()
                        .at("/data/balance")
                        .doubleValue())
                .isPositive();
        assertThat(demo.rest("/inference/getDeployInstanceStat").at("/data/running"))
                .isEqualTo("4");
    }

    @Test
    void theOverviewRoutesAgreeWithEachOther() {
        Stream<String> ai = demo.rest("/ai/getCenterTaskList").json().findValuesAsText("status").stream();
        Stream<String> hpc = demo.rest("/hpc/job").json().findValuesAsText("jobStatus").stream();

        assertThat(Stream.concat(ai, hpc).filter("Running"::equals))
                .isNotEmpty()
                .hasSize(demo.rest("/core/task/countTaskStatus")
                        .json()
                        .at("/data/Running")
                        .asInt());
    }

    @Test
    void errorsComeInThreeForms() throws IOException {
        assertThat(demo.rest(NO_TASK))
                .matches(a -> a.status() == 400 && a.at("/msg").contains("任务不存在"));
        restartWith(DemoOptions.DEFAULT.with(DemoSwitch.REST_ERRORS_AS_200, DemoSwitch.REST_MESSAGE_KEY));
        assertThat(demo.rest(NO_TASK))
                .matches(a -> a.status() == 200 && a.at("/message").contains("任务不存在"));
        restartWith(DemoOptions.DEFAULT.with(DemoSwitch.REST_ERRORS_AS_TEXT));
        assertThat(demo.rest(NO_TASK))
                .matches(a -> a.status() == 400 && a.text().startsWith("任务不存在"));
    }

    @Test
    void switchesChangeTheDialect() throws IOException {
        // These two replace what is looked at here: the token, and flat resources.
        restartWith(DemoOptions.DEFAULT
                .with(EnumSet.complementOf(EnumSet.of(DemoSwitch.REST_SIGN_IN, DemoSwitch.REST_JOB_SIZES))
                        .toArray(DemoSwitch[]::new))
                .withAbsentRoutes("/hpc/job")
                .withMaxPageSize(7));
        JsonNode task = demo.rest(TASKS).json().at("/data/list/0");

        assertThat(demo.rest(TASKS).list("/data/list")).hasSize(7);
        assertThat(task.path("id").isNumber()).isTrue();
        assertThat(task.path("commitTime").asText()).matches("2026-03-02 \\d\\d:\\d\\d:\\d\\d");
        assertThat(task.path("endTime").asText()).startsWith("0001");
        assertThat(demo.rest(TASKS + "&name=none").text()).doesNotContain("list", "total");
        assertThat(demo.rest("/core/task/details?name=" + task.path("name").asText())
                        .text())
                .contains("subTaskInfos", "clusterInfos")
                .doesNotContain(DemoFederation.PLANTED_SECRET);
        assertThat(resources("{}").status()).isEqualTo(400);
        assertThat(resources("{'type':'Train'}"))
                .matches(a -> a.at("/data/0/resources/1/type").equals("CPU")
                        && !a.at("/data/1/msg").isEmpty());
        assertThat(demo.rest("/inference/deployInstanceList?pageNum=1&pageSize=9")
                        .list("/data/list/0/instances"))
                .hasSize(2);
        assertThat(demo.rest("/hpc/queueAssets").at("/data/data/queueAssets/0/queMaxPPN"))
                .isEqualTo("128");
        assertThat(demo.rest("/hpc/job").status()).isEqualTo(404);
    }

    private RunningDemo.Answer resources(String body) {
        return demo.rest("POST", "/schedule/queryResources", body);
    }

    private List<JsonNode> resourcesOf(JsonNode cluster) {
        return resources("{'clusterIDs':['" + cluster.path("id").asText() + "']}")
                .list("/data/0/resources");
    }
}
