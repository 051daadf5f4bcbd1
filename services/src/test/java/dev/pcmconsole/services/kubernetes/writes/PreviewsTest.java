package dev.pcmconsole.services.kubernetes.writes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.http.Json;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PreviewsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {} | true
            null | false
            {'matchLabels': {'app': 'other'}} | false
            {'matchExpressions': [{'key': 'app', 'operator': 'In', 'values': ['a', 'chat']}]} | true
            {'matchExpressions': [{'key': 'app', 'operator': 'NotIn', 'values': ['chat']}]} | false
            {'matchLabels': {'app': 'chat'}, 'matchExpressions': [{'key': 'x', 'operator': 'DoesNotExist'}]} | true
            """)
    void aBudgetCountsTheRunningPodsThatItSelects(String selector, boolean selects) throws IOException {
        JsonNode budget = tree("{'metadata': {'namespace': 'lab', 'name': 'b'}, 'spec': {'selector': " + selector
                + "}, 'status': {'disruptionsAllowed': 1, 'expectedPods': 3, 'desiredHealthy': 2}}");
        String pod = "{'metadata': {'namespace': '%s', 'labels': {'app': 'chat'}}, 'status': {'phase': '%s'}}";
        JsonNode running = tree(pod.formatted("lab", "Running"));
        List<JsonNode> pods = List.of(
                running, running, tree(pod.formatted("lab", "Pending")), tree(pod.formatted("other", "Running")));

        assertThat(new Budgets(List.of(budget), pods).cautions(pods))
                .isEqualTo(selects ? List.of(Message.of("kubeaction.drain.budgetWaits", "b", 1L, 2L)) : List.of());
    }

    @Test
    void sharedMemoryIsNoDataThatIsLost() throws IOException {
        JsonNode pod = tree(
                "{'spec': {'volumes': [{'name': 'shm', 'emptyDir': {'medium': 'Memory'}}, {'name': 'scratch', 'emptyDir': {}}]}}");

        assertThat(PodLoss.localData(List.of(pod))).contains(Message.of("kubeaction.loss.data", "scratch"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'backoffLimit': 6                                                | false | false
            'backoffLimit': 2147483647, 'backoffLimitPerIndex': 0            | true  | false
            'podFailurePolicy': {'rules': [IGNORE, KILLED]}                  | true  | true
            'podFailurePolicy': {'rules': [KILLED, IGNORE]}                  | true  | false
            """)
    void aJobsPolicyDecidesWhatALostPodCosts(String spec, boolean deletionFailsIt, boolean evictionIsFree)
            throws IOException {
        JsonNode job = tree("{'spec': {"
                + spec.replace("IGNORE", "{'action': 'Ignore', 'onPodConditions': [{'type': 'DisruptionTarget'}]}")
                        .replace("KILLED", "{'action': 'FailJob', 'onExitCodes': {'operator': 'NotIn', 'values': [0]}}")
                + "}}");

        assertThat(List.of(PodLoss.exhausts(job, 1), PodLoss.ignoresEvictions(job)))
                .containsExactly(deletionFailsIt, evictionIsFree);
    }

    @Test
    void aPipelinesPodMayNotComeBackAndNorDoesItsEphemeralVolume() throws IOException {
        String pod = "{'metadata': {'ownerReferences': [{'controller': true, 'apiVersion': '%s', 'kind': '%s'}]},"
                + " 'spec': {'volumes': [{'name': 'scratch', 'ephemeral': {}}]}}";

        assertThat(PodLoss.unknownController(tree(pod.formatted("apps/v1", "ReplicaSet"))))
                .isEmpty();
        JsonNode step = tree(pod.formatted("argoproj.io/v1alpha1", "Workflow"));
        assertThat(PodLoss.unknownController(step)).contains(Message.of("kubeaction.loss.maybe", "Workflow"));
        assertThat(PodLoss.localData(List.of(step))).contains(Message.of("kubeaction.loss.data", "scratch"));
    }

    @Test
    void theDifferenceOfAnyTwoTemplatesIsTheSameBothWays() {
        Random random = new Random(8);
        for (int round = 0; round < 300; round++) {
            JsonNode one = anyValue(random, 4);
            JsonNode other = anyValue(random, 4);

            assertThat(TemplateDifference.between(one, one.deepCopy(), UnaryOperator.identity()))
                    .isEmpty();
            assertThat(TemplateDifference.between(one, other, UnaryOperator.identity()))
                    .map(change -> tuple(change.field(), change.after(), change.now()))
                    .isEqualTo(TemplateDifference.between(other, one, UnaryOperator.identity()).stream()
                            .map(change -> tuple(change.field(), change.now(), change.after()))
                            .toList());
        }
    }

    private static JsonNode anyValue(Random random, int depth) {
        List<String> words = List.of("name", "env", "value", "image", "");
        ObjectNode object = Json.MAPPER.createObjectNode();
        ArrayNode list = Json.MAPPER.createArrayNode();
        for (int i = depth == 0 ? 0 : random.nextInt(4); i > 0; i--) {
            JsonNode inner = anyValue(random, depth - 1);
            object.set(words.get(random.nextInt(words.size())), inner);
            list.add(inner);
        }
        return List.of(object, object, list, TextNode.valueOf(words.get(random.nextInt(words.size()))))
                .get(random.nextInt(4));
    }

    private static JsonNode tree(String text) throws IOException {
        return Json.MAPPER.readTree(text.replace('\'', '"'));
    }
}
