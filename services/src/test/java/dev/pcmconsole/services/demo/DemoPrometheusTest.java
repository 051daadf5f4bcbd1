package dev.pcmconsole.services.demo;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.services.pcmwire.AiInfo;
import java.time.Duration;
import java.util.List;
import okhttp3.Request;
import org.junit.jupiter.api.Test;

class DemoPrometheusTest extends DemoFixture {
    private static final String AI = "澄浦智算";
    private static final String CLOUD = "Northwind Cloud";
    private static final String LOAD = "max by (UUID, GPU_I_ID) (DCGM_FI_DEV_GPU_UTIL >= 0 <= 100)"
            + " or 100 * max by (UUID, GPU_I_ID) (DCGM_FI_PROF_GR_ENGINE_ACTIVE <= 1)";

    @Test
    void ownedCardsAreTheAllocatedOnesAndNameRunningTasks() {
        demo.clock.advance(Duration.ofMinutes(25));
        long id = demo.participant(AI).getParticipantId();
        List<JsonNode> owned = now(AI, "DCGM_FI_DEV_GPU_UTIL{exported_pod!=''}");

        assertThat(owned).hasSize((int) demo.availability(id).getNodeAvailInfoList().stream()
                .mapToLong(node -> node.getGpuTotal() - node.getGpuAvail())
                .sum());
        assertThat(owned.stream()
                        .map(card -> card.at("/metric/exported_pod").asText().replaceAll("-\\d$", "")))
                .hasSameElementsAs(demo.tasks(id).getAiInfoListList().stream()
                        .filter(task -> task.getStatus().equals("Running"))
                        .map(AiInfo::getName)
                        .toList());
        assertThat(now(AI, "DCGM_FI_DEV_GPU_UTIL{exported_pod='',pod=~'dcgm-exporter-.*'} == 0"))
                .hasSize(128 - owned.size());
    }

    @Test
    void everyCardHasAnHourOfHistoryThatDoesNotChangeLater() {
        List<JsonNode> before = demo.lastHour(url(AI), LOAD, "30s").list("/data/result");
        demo.clock.advance(Duration.ofMinutes(10));
        List<JsonNode> after = demo.lastHour(url(AI), LOAD, "30").list("/data/result");

        assertThat(before).hasSize(128).allMatch(card -> card.path("values").size() == 121);
        assertThat(after)
                .extracting(card -> card.at("/values/0"))
                .isEqualTo(before.stream().map(card -> card.at("/values/20")).toList());
    }

    @Test
    void theSilentSitesSeriesStopWhileItsPrometheusAnswers() {
        JsonNode points = demo.lastHour(url("云杉超算"), "avg(dcu_utilizationrate)", "60")
                .json()
                .at("/data/result/0/values");

        assertThat(points.get(points.size() - 1).get(0).asLong())
                .isEqualTo(demo.clock.instant().getEpochSecond() - 480);
        assertThat(now("云杉超算", "{__name__=~'dcu_.*'}")).isEmpty();
        assertThat(now("云杉超算", "up == 0")).hasSize(8);
        assertThat(demo.send(new Request.Builder().url(url("云杉超算") + "/api/v1/label/__name__/values"))
                        .text())
                .contains("dcu_temp", "\"up\"");
    }

    @Test
    void oneCardIsHotAndSomeAreHeldButIdle() {
        assertThat(now(AI, "DCGM_FI_DEV_GPU_TEMP > 80"))
                .extracting(card -> card.at("/value/1").asText())
                .containsExactly("91");
        assertThat(demo.lastHour(url(CLOUD), "DCGM_FI_DEV_GPU_UTIL{pod!=''} == 0", "1m")
                        .list("/data/result"))
                .hasSize(13)
                .allMatch(card -> card.path("values").size() > 40);
    }

    @Test
    void theMigCardHasInstancesAndNoUtilization() {
        assertThat(now(CLOUD, "DCGM_FI_DEV_GPU_UTIL")).hasSize(95);
        assertThat(now(CLOUD, LOAD)).hasSize(98);
        assertThat(now(CLOUD, "count(DCGM_FI_DEV_GPU_TEMP{GPU_I_ID!~''}) by (UUID)"))
                .extracting(card -> card.at("/value/1").asText())
                .containsExactly("3");
    }

    @Test
    void arithmeticJoinsSeriesWithEqualLabels() {
        assertThat(now(AI, "(DCGM_FI_DEV_FB_USED + DCGM_FI_DEV_FB_FREE + DCGM_FI_DEV_FB_RESERVED) * 2 - 2 * 59"))
                .hasSize(128)
                .allMatch(card -> card.at("/value/1").asText().equals("163000")
                        && !card.path("metric").has("__name__"));
    }

    @Test
    void whatItDoesNotKnowIsRefused() {
        for (String query : List.of("", "sum(", "rate(up[5m])", "up offset 5m", "up and up", "{job=~'('}", "{}")) {
            assertThat(demo.query(url(AI), query))
                    .as(query)
                    .matches(a -> a.status() == 400
                            && a.json().path("errorType").asText().equals("bad_data"));
        }
        assertThat(demo.query(url(AI), "{__name__=~'DCGM_.*'} * 2").status()).isEqualTo(422);
        assertThat(demo.lastHour(url(AI), "up", "0.3").text()).contains("11,000");
        assertThat(demo.query(url(AI) + "/wrong", "up").status()).isEqualTo(404);
    }

    private String url(String participant) {
        return demo.participant(participant).getMetricsUrl();
    }

    private List<JsonNode> now(String participant, String query) {
        RunningDemo.Answer answer = demo.query(url(participant), query);
        assertThat(answer.status()).as(answer.text()).isEqualTo(200);
        return answer.list("/data/result");
    }
}
