package dev.pcmconsole.app.kit.federation;

import dev.pcmconsole.app.kit.form.Form;
import dev.pcmconsole.app.kit.form.Input;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.Assignments;
import dev.pcmconsole.services.text.Printable;
import dev.pcmconsole.services.text.Texts;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javafx.scene.control.TextArea;

/** A participant's labels, a line each. The coordinator can add and change labels, but not remove them. */
final class LabelsField {
    private final Input<TextArea> field;
    private final Map<String, String> before;

    LabelsField(Form form, Map<String, String> labels, Texts texts) {
        // A label whose key cannot be written on such a line is not shown, and is left unchanged on the server.
        String lines = new TreeMap<>(labels)
                .entrySet().stream()
                        .filter(label -> label.getKey().matches("[^=\\s]([^=\\p{Cntrl}]*[^=\\s])?"))
                        .map(label -> label.getKey() + "=" + Printable.line(label.getValue()) + "\n")
                        .collect(Collectors.joining());
        field = form.code("federation.labels", lines, 2).hint(texts.get("federation.labels.hint"));
        before = typed().values();
        field.check(() -> Optional.ofNullable(typed().problem()).or(this::removal));
    }

    Map<String, String> changed() {
        Map<String, String> changed = new LinkedHashMap<>(typed().values());
        changed.entrySet().removeIf(label -> label.getValue().equals(before.get(label.getKey())));
        return changed;
    }

    private Optional<Message> removal() {
        Set<String> keys = typed().values().keySet();
        return before.keySet().stream()
                .filter(key -> !keys.contains(key))
                .findFirst()
                .map(key -> Message.of("federation.labels.removed", key));
    }

    private Assignments typed() {
        return Assignments.parse(field.text(), key -> true);
    }
}
