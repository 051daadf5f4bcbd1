package dev.pcmconsole.app.kit.connections;

import dev.pcmconsole.app.kit.form.Form;
import dev.pcmconsole.app.kit.form.Input;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.services.config.Draft;
import dev.pcmconsole.services.config.Setting;
import dev.pcmconsole.services.text.Texts;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;

/** Adds to a form the control that fits the kind of a setting. */
record SettingInputs(Form form, Draft before, BooleanSupplier renamed, Texts texts) {
    /** A field of the form, and its value as the configuration writes it. */
    record Field(Input<?> input, Supplier<String> yaml) {}

    Field add(Setting setting) {
        String key = setting.key();
        return switch (setting.kind()) {
            case NAMES -> editor(key, new ListEditor(before.list(key), Setting::isName, texts));
            // Only the configuration's parser can check a hostlist.
            case HOSTS -> editor(key, new ListEditor(before.list(key), any -> true, texts));
            case URLS -> editor(key, ListEditor.ofUrls(before.list(key), texts));
            case COMMAND -> editor(key, new CommandEditor(before.list(key), texts));
            case LOGS -> editor(key, new LogsEditor(before.mapping(key), texts));
            case SSH -> editor(key, new SshEditor(before, texts));
            case HEADERS -> editor(key, new HeadersEditor(before.mapping(key), renamed, texts));
            case LABELS, ROUTES ->
                editor(
                        key,
                        new LabelsEditor(
                                before.labels(key),
                                texts.find("connections.left." + key).orElse(texts.get("connections.key.name")),
                                texts.find("connections.right." + key).orElse(texts.get("connections.value")),
                                texts));
            case FLAG -> flag(key);
            case CHOICE -> choice(setting);
            case URL, ADDRESS, TEXT, COUNT, DURATION, ZONE, PATH, ROUTE -> text(key);
            case SECRET -> throw new IllegalArgumentException("A secret has inputs of its own");
        };
    }

    Field text(String key) {
        Input<TextField> input = form.text("connections.key." + key, before.text(key));
        return new Field(input, () -> quoted(input.text()));
    }

    boolean wasOn(String key) {
        return Set.of("true", "yes", "on").contains(Names.lower(before.text(key)));
    }

    private Field flag(String key) {
        Input<CheckBox> input = form.flag("connections.key." + key, wasOn(key));
        return new Field(input, () -> input.control().isSelected() ? "true" : "");
    }

    private Field choice(Setting setting) {
        Input<ComboBox<String>> input = form.choice(
                "connections.key." + setting.key(),
                Stream.concat(Stream.of(""), setting.choices().stream()).toList(),
                setting.choices().stream()
                        .filter(before.text(setting.key())::equalsIgnoreCase)
                        .findFirst()
                        .orElse(""),
                word -> word.isEmpty() ? texts.get("connections.default") : word);
        return new Field(input, () -> quoted(input.control().getValue()));
    }

    private Field editor(String key, ValueEditor editor) {
        return new Field(
                form.add("connections.key." + key, editor, editor.edits())
                        .check(editor::mistake)
                        .warn(editor::doubt),
                editor::yaml);
    }

    private static String quoted(String text) {
        return text.isEmpty() ? "" : Draft.quoted(text);
    }
}
