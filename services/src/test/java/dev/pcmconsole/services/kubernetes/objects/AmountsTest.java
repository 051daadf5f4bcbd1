package dev.pcmconsole.services.kubernetes.objects;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.services.http.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AmountsTest {
    /** Each word is a container (c), an init container (i) or a sidecar (s), with its amount. */
    @ParameterizedTest
    @CsvSource({"c1 c2, 3", "i4 c1, 4", "i1 i2 c1, 2", "s1 c2, 3", "s1 i4 c2, 5", "i4 s1 c2, 4", "s1 s2 i3 s4 c1, 8"})
    void aPodNeedsTheMostThatRunsAtOnce(String containers, double expected) {
        ObjectNode spec = spec(containers);

        assertThat(Amounts.limits(spec).gpus()).isEqualTo(expected);
        assertThat(Amounts.requests(spec).cpus()).isEqualTo(expected);
    }

    @Test
    void aPodsOwnRequestReplacesItsContainersAndOverheadComesOnTop() {
        ObjectNode spec = spec("s1 c2");
        spec.withObject("/containers/0/resources/requests").put("memory", "1k");
        spec.withObject("/resources/requests").put("cpu", "6");
        spec.putObject("overhead").put("cpu", "250m").put("memory", "200");

        assertThat(Amounts.requests(spec))
                .extracting(Amounts::cpus, Amounts::memoryBytes)
                .containsExactly(6.25, 1200.0);
        assertThat(Amounts.limits(spec).gpus()).isEqualTo(3);
    }

    private static ObjectNode spec(String containers) {
        ObjectNode spec = Json.MAPPER.createObjectNode();
        for (String word : containers.split(" ", -1)) {
            ObjectNode container = spec.withArray(word.startsWith("c") ? "/containers" : "/initContainers")
                    .addObject();
            container.put("restartPolicy", word.startsWith("s") ? "Always" : null);
            container.withObject("/resources/requests").put("cpu", word.substring(1));
            container.withObject("/resources/limits").put("nvidia.com/gpu", word.substring(1));
        }
        return spec;
    }
}
