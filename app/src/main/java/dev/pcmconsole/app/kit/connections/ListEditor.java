package dev.pcmconsole.app.kit.connections;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.config.Draft;
import dev.pcmconsole.services.text.Texts;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import javafx.scene.control.TextField;

/** A list of names or URLs, with a field for each. */
final class ListEditor extends ValueEditor {
    private final List<TextField> fields;
    private final Predicate<String> valid;

    ListEditor(List<String> initial, Predicate<String> valid, Texts texts) {
        this(initial, valid, texts.get("connections.key.name"), texts.get("connections.addName"), texts);
    }

    private ListEditor(List<String> initial, Predicate<String> valid, String label, String add, Texts texts) {
        super(texts);
        this.valid = valid;
        fields = rows(
                initial.stream().map(name -> field(name, label)).toList(), () -> field("", label), field -> field, add);
    }

    /** The configuration's parser checks them. */
    static ListEditor ofUrls(List<String> initial, Texts texts) {
        return new ListEditor(
                initial, any -> true, texts.get("connections.key.url"), texts.get("connections.addUrl"), texts);
    }

    @Override
    String yaml() {
        return Draft.listOf(names());
    }

    @Override
    Optional<Message> mistake() {
        return names().stream().filter(valid.negate()).findFirst().map(name -> Message.of("connections.notAName"));
    }

    private List<String> names() {
        return fields.stream()
                .map(ValueEditor::typed)
                .filter(name -> !name.isEmpty())
                .toList();
    }
}
