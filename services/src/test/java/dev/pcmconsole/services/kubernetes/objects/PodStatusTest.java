package dev.pcmconsole.services.kubernetes.objects;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.pcmconsole.services.http.Json;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class PodStatusTest {
    private static final String RUNNING = "{'ready': true, 'restartCount': 1, 'state': {'running': {}}}";

    static Stream<Arguments> pods() {
        return Stream.of(
                Arguments.of("'reason': 'Evicted'", "Evicted 0 0"),
                Arguments.of(
                        "'initContainerStatuses': [{'name': 'a', 'state': {'terminated': {'exitCode': 0}}}, {'restartCount': 2, 'state': {'waiting': {'reason': 'PodInitializing'}}}]",
                        "Init:1/2 0 2"),
                Arguments.of(
                        "'initContainerStatuses': [{'state': {'terminated': {'exitCode': 137, 'signal': 9}}}]",
                        "Init:Signal:9 0 0"),
                Arguments.of(
                        "'initContainerStatuses': [{'name': 'proxy', 'started': false, 'state': {'running': {}}}]",
                        "Init:0/2 0 0"),
                Arguments.of(
                        "'initContainerStatuses': [{'name': 'proxy', 'started': true, 'state': {'running': {}}}], 'containerStatuses': ["
                                + RUNNING + "]",
                        "Running 1 1"),
                Arguments.of(
                        "'containerStatuses': [{'state': {'terminated': {'exitCode': 3}}}, {'restartCount': 4, 'state': {'waiting': {'reason': 'CrashLoopBackOff'}}}]",
                        "ExitCode:3 0 4"),
                Arguments.of(
                        "'containerStatuses': [{'state': {'terminated': {'reason': 'Completed'}}}, " + RUNNING + "]",
                        "Running 1 1"));
    }

    @ParameterizedTest
    @MethodSource("pods")
    void isWordedAsKubectlDoes(String status, String expected) throws IOException {
        String pod =
                "{'spec': {'initContainers': [{'name': 'a'}, {'name': 'proxy', 'restartPolicy': 'Always'}]}, 'status': {'phase': 'Running', "
                        + status + "}}";
        PodStatus found = PodStatus.of(Json.MAPPER.readTree(pod.replace('\'', '"')));

        assertThat(found.text() + " " + found.readyContainers() + " " + found.restarts())
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "250m, 0.25",
        "2, 2",
        "1Ki, 1024",
        "1.5Gi, 1610612736",
        "2k, 2000",
        "1E, 1e18",
        "12e2, 1200",
        "500000u, 0.5"
    })
    void quantitiesKeepTheirExactValue(String text, double value) {
        assertThat(Attributes.quantity(TextNode.valueOf(text))).isEqualTo(value);
    }
}
