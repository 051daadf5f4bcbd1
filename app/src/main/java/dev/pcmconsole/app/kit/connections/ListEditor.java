package dev.pcmconsole.app.kit.connections;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.config.Draft;
import dev.pcmconsole.services.config.Setting;
import dev.pcmconsole.services.text.Texts;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.TextField;

/** A list of names, with a field for each. */
final class ListEditor extends ValueEditor {
    private final List<TextField> fields;

    ListEditor(List<String> initial, Texts texts) {
        super(texts);
        String label = texts.get("connections.key.name");
        fields = rows(
                initial.stream().map(name -> field(name, label)).toList(),
                () -> field("", label),
                field -> field,
                texts.get("connections.addName"));
    }

    @Override
    String yaml() {
        return Draft.listOf(names());
    }

    @Override
    Optional<Message> mistake() {
        return names().stream()
                .filter(name -> !Setting.isName(name))
                .findFirst()
                .map(name -> Message.of("connections.notAName"));
    }

    private List<String> names() {
        return fields.stream()
                .map(ValueEditor::typed)
                .filter(name -> !name.isEmpty())
                .toList();
    }
}
