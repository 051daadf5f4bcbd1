package dev.pcmconsole.app.kit.connections;

import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.config.Draft;
import dev.pcmconsole.services.text.Texts;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;

/** Pairs of a name and a value. */
final class LabelsEditor extends ValueEditor {
    private record Pair(TextField name, TextField value) {}

    private final List<Pair> pairs;
    private final String nameLabel;
    private final String valueLabel;

    LabelsEditor(Map<String, String> initial, String nameLabel, String valueLabel, Texts texts) {
        super(texts);
        this.nameLabel = nameLabel;
        this.valueLabel = valueLabel;
        pairs = rows(
                initial.entrySet().stream()
                        .map(label -> pair(label.getKey(), label.getValue()))
                        .toList(),
                () -> pair("", ""),
                pair -> Styled.as(new HBox(pair.name, Styled.label("=", "muted"), pair.value), "value-row", "pair"),
                texts.get("connections.addPair"));
    }

    @Override
    String yaml() {
        Draft labels = Draft.EMPTY;
        for (Pair pair : pairs) {
            labels = labels.withText(typed(pair.name), typed(pair.value));
        }
        return labels.yaml().isEmpty() ? "" : labels.line();
    }

    @Override
    Optional<Message> mistake() {
        Set<String> names = new HashSet<>();
        for (Pair pair : pairs) {
            String name = typed(pair.name);
            if (name.isEmpty() != typed(pair.value).isEmpty()) {
                return Optional.of(Message.of("connections.halfARow"));
            }
            if (!name.isEmpty() && !names.add(name)) {
                return Optional.of(Message.of("connections.twice", name));
            }
        }
        return Optional.empty();
    }

    private Pair pair(String name, String value) {
        return new Pair(field(name, nameLabel), field(value, valueLabel));
    }
}
