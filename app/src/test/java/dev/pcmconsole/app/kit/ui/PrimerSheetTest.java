package dev.pcmconsole.app.kit.ui;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import javafx.scene.Parent;
import org.junit.jupiter.api.Test;

public class PrimerSheetTest {
    /** The style classes of these nodes whose rules are left out of the theme. A window must have none. */
    public static List<String> lackingRules(Parent root) {
        return root.lookupAll("*").stream()
                .flatMap(node -> node.getStyleClass().stream())
                .filter(PrimerSheet.UNUSED::contains)
                .toList();
    }

    @Test
    void aRuleKeepsTheSelectorsThatNameNothingUnused() {
        String sheet = ".tab-pane > .label,.label:hover{a: 1;}.button.large,.slider .thumb{b: 2;}.larger{c: 0.5;}";

        assertThat(PrimerSheet.withoutUnused(sheet)).isEqualTo(".label:hover{a: 1;}.larger{c: 0.5;}");
    }
}
