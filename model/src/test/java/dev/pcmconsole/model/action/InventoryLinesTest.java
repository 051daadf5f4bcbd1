package dev.pcmconsole.model.action;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Message;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InventoryLinesTest {
    @Test
    void aLineIsANameAndItsFacts() {
        assertThat(InventoryLines.parse(
                                "\n cn[1-2]\u3000OS=Rocky cpu=\"Xeon 8358\"\r\nlogin\n", Inventory.NodeFact.class)
                        .values())
                .containsExactly(
                        Map.entry(
                                "cn[1-2]",
                                Map.of(Inventory.NodeFact.OS, "Rocky", Inventory.NodeFact.PROCESSOR, "Xeon 8358")),
                        Map.entry("login", Map.of()));
    }

    @ParameterizedTest
    @CsvSource({
        "cpus=4,form",
        "b cpus,form",
        "b description=\"open,form",
        "b cores=4,word",
        "b cpus=-1,value",
        "b wallTime=2h,value",
        "b cpus=,value",
        "a,twice",
        "b cpus=1 cpus=2,twice"
    })
    void aMistakeNamesItsLineAndCause(String line, String cause) {
        assertThat(InventoryLines.parse("a maxNodes=unlimit\n" + line, Inventory.QueueFact.class)
                        .problem()
                        .arguments())
                .satisfiesExactly(
                        number -> assertThat(number).isEqualTo(2),
                        why -> assertThat(((Message) why).key()).isEqualTo("federation.line." + cause));
    }

    @Test
    void anyTextGivesValidFactsOrAProblem() {
        Random random = new Random(5);
        List<String> pieces = List.of("q", " ", " ", "\n", "=", "\"", "cpus", "cpus=1", "rate=", "7", "队");
        for (int i = 0; i < 2000; i++) {
            String text = random.ints(8, 0, pieces.size()).mapToObj(pieces::get).collect(Collectors.joining());
            InventoryLines<Inventory.QueueFact> lines = InventoryLines.parse(text, Inventory.QueueFact.class);

            lines.values()
                    .values()
                    .forEach(facts ->
                            facts.forEach((fact, value) -> assertThat(value).matches(fact.form())));
            assertThat(lines.problem() != null
                            || lines.values().size()
                                    == text.lines()
                                            .filter(line -> !line.isBlank())
                                            .count())
                    .as(text)
                    .isTrue();
        }
    }
}
