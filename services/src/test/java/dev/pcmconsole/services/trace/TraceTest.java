package dev.pcmconsole.services.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.pcmconsole.services.http.Json;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import okio.ByteString;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TraceTest {
    private final Trace trace = new Trace(new HashSet<>());

    @Test
    void aShapeHasTypesLengthsAndStateWordsAndMarksWhatDiffers() {
        Map<String, String> shape = shapeOf(
                "{'code':200,'data':{'list':[{'id':'1830873578531228942','status':'Saved','createdTime':'2026-01-02 03:04:05','cost':1.5},"
                        + "{'id':7,'status':'WaitDelete','token':'abcdef'}]}}",
                Expected.of("list{id status name commitTime|createdTime result?} total")
                        .within(Expected.of("code?")));

        assertThat(shape)
                .contains(
                        entry("$.code", "integer(3) = 200"),
                        entry("$.data.total", "[missing]"),
                        entry("$.data.list", "list(2)"),
                        entry("$.data.list[].id", "digits as text(19) | integer(1)"),
                        entry("$.data.list[].status", "text(5..10) = Saved, WaitDelete"),
                        entry("$.data.list[].name", "[missing]"),
                        entry("$.data.list[].createdTime", "time without zone [in 1 of 2]"),
                        entry("$.data.list[].cost", "decimal [in 1 of 2] [unknown]"),
                        entry("$.data.list[].token", "text [in 1 of 2] [unknown]"));
        assertThat(shape.values()).filteredOn("[missing]"::equals).hasSize(2);
    }

    @Test
    void aNameIsHiddenInAKeyAndInAStateEvenIfItIsAnOrdinaryWord() {
        Map<String, String> shape = shapeOf(
                "{'quota':{'zorblax':1,'gpu01':1,'train-a7':1,'10.1.2.3':1,'admin':1},'labels':{'app':'x'},'zorblaxCount':1,"
                        + "'jobs':[{'userName':'admin','state':'admin'},{'state':'failed on zorblax'},{'state':'4711471'}]}",
                Expected.ANYTHING);

        assertThat(shape.keySet())
                .containsExactly(
                        "$",
                        "$.quota",
                        "$.quota.*",
                        "$.labels",
                        "$.labels.*",
                        "$.*Count",
                        "$.jobs",
                        "$.jobs[]",
                        "$.jobs[].userName",
                        "$.jobs[].state");
        assertThat(shape.get("$.jobs[].state")).endsWith("= *");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "failed to connect to gpu-master.cluster.local",
                "http://gateway.ai.internal",
                "gateway.internal",
                "failed for admin",
                "admin_quota"
            })
    void anAddressOrANameAmongListedWordsIsHidden(String text) {
        Map<String, String> shape =
                shapeOf("{'status':'@','data':{'@':1},'user':'admin'}".replace("@", text), Expected.ANYTHING);

        assertThat(shape.keySet()).containsExactly("$", "$.status", "$.data", "$.data.*", "$.user");
        assertThat(shape.get("$.status")).endsWith("= *");
    }

    @ParameterizedTest
    @CsvSource({
        "api/v1/namespaces/train/pods/worker/log, api/v1/namespaces/*/pods/*/log",
        "apis/apps/v1/deployments, apis/apps/v1/deployments",
        "apis/kueue.x-k8s.io/v1beta2/clusterqueues/default, apis/kueue.x-k8s.io/v1beta2/clusterqueues/*",
        "slurm/v0.0.41/partition/gpu, slurm/v0.0.41/partition/*",
        "zorblax/api/v1/status/buildinfo, */api/v1/status/buildinfo"
    })
    void aPathKeepsNoName(String path, String shown) {
        assertThat(Trace.withoutNames(List.of(path.split("/", -1)), "/")).isEqualTo(shown);
    }

    @Test
    void aBrokenReplyKeepsTheShapeOfItsStart() {
        assertThat(shapeOf("{'items':[{'id':1},{'id", Expected.ANYTHING))
                .containsEntry("$.items[].id", "integer(1) [in 1 of 2]");
        assertThat(written().get(0).path("cut").asBoolean()).isTrue();
    }

    @Test
    void noRandomWordSurvivesInAnyPlace() {
        Random random = new Random(17);
        List<String> forms = List.of(
                "{'@':{'@':['@']}}",
                "{'status':'@','code':'@'}",
                "{'@Status':'x @'}",
                "[{'name_@':1}]",
                "@",
                "<p>@</p>",
                "{'a':@}",
                "{'@",
                "{'__name__':'gpu_@'}");
        List<String> planted = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            planted.add("zq" + Long.toString(random.nextLong() >>> 24, 36).replaceAll("\\d", "j"));
            record("call " + i, forms.get(i % forms.size()).replace("@", planted.get(i)), Expected.ANYTHING);
        }

        assertThat(written()).hasSize(200).asString().doesNotContain(planted);
    }

    private Map<String, String> shapeOf(String body, Expected expected) {
        record("call", body, expected);
        Map<String, String> shape = new LinkedHashMap<>();
        written()
                .get(0)
                .path("shape")
                .properties()
                .forEach(place -> shape.put(place.getKey(), place.getValue().asText()));
        return shape;
    }

    private void record(String name, String body, Expected expected) {
        try (Trace.Call call = trace.begin(() -> name)) {
            call.expect(expected);
            call.body(ByteString.encodeUtf8(body.replace('\'', '"')));
        }
    }

    private ArrayNode written() {
        ArrayNode calls = Json.MAPPER.createArrayNode();
        trace.writeTo(calls);
        return calls;
    }
}
