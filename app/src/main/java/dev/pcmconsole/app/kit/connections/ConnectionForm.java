package dev.pcmconsole.app.kit.connections;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.app.kit.form.Form;
import dev.pcmconsole.app.kit.form.Input;
import dev.pcmconsole.app.kit.ui.LatestJob;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.services.backend.Connections;
import dev.pcmconsole.services.config.ConfigException.WrongValue;
import dev.pcmconsole.services.config.Draft;
import dev.pcmconsole.services.config.Setting;
import dev.pcmconsole.services.text.Texts;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;

/** The fields of a connection of any type. The configuration's own parser checks them, in the background. */
final class ConnectionForm {
    private static final Set<Setting.Kind> STRUCTURED = EnumSet.of(
            Setting.Kind.LABELS, Setting.Kind.LOGS, Setting.Kind.NAMES, Setting.Kind.COMMAND, Setting.Kind.HEADERS);

    private static final List<String> TLS_FILES = List.of("ca", "cert", "key");

    final Form form;
    final TokenInputs token;
    private final Draft before;
    private final Texts texts;
    private final Connections connections;
    private final Input<ComboBox<Connections.Type>> type;
    private final Map<String, Input<TextField>> plain = new LinkedHashMap<>();
    private final Map<String, Input<TextField>> tlsFiles = new LinkedHashMap<>();
    private final Input<CheckBox> tls;
    private final Input<CheckBox> readOnly;
    private Optional<WrongValue> fault = Optional.empty();

    ConnectionForm(Draft before, Set<String> takenNames, boolean hasKeyring, boolean signingIn, ViewContext context) {
        this.before = before;
        texts = context.texts();
        connections = context.backend().connections();
        form = new Form(texts);
        List<Connections.Type> types = connections.types();
        Input<TextField> name = text("name", "lab").required();
        name.check(() ->
                takenNames.contains(name.text()) ? Optional.of(Message.of("connections.taken")) : Optional.empty());
        Connections.Type first = types.stream()
                .filter(any -> any.name().equalsIgnoreCase(before.text("type")))
                .findFirst()
                .orElse(types.get(0));
        type = form.choice(
                "connections.type",
                types,
                first,
                any -> texts.find("connections.about." + any.name()).orElse(any.name()));
        form.row(name, type);
        addSettings(types, Setting::required);
        token = new TokenInputs(
                form,
                before,
                name::text,
                connections::secretFile,
                hasKeyring,
                signingIn,
                () -> setting("token").isPresent(),
                texts);
        addSettings(types, setting -> true);
        form.row(text("refresh", "10s"), text("timeout", "15s"));
        tls = form.flag("connections.tls", !Set.of("", "false").contains(before.text("tls")))
                .onlyWhen(this::hasServer)
                .check(() -> faultOf("tls"));
        for (String file : TLS_FILES) {
            tlsFiles.put(
                    file,
                    form.text("connections.key." + file, before.text("tls", file))
                            .onlyWhen(() -> hasServer() && tls.control().isSelected())
                            .check(() -> faultOf(file)));
        }
        form.row(tlsFiles.values().toArray(Input<?>[]::new));
        readOnly = form.flag(
                "connections.field.readOnly",
                Set.of("true", "yes", "on").contains(Names.lower(before.text("readOnly"))));
        token.input().check(() -> faultOf("token").or(() -> faultOf("command")));
        LatestJob<Optional<WrongValue>> checks = new LatestJob<>(context.background(), found -> {
            fault = found;
            form.refreshIfShown();
        });
        form.setOnEdit(() -> {
            showExamples();
            fault = Optional.empty();
            Draft draft = draft();
            checks.submit(() -> connections.mistakeIn(draft));
        });
        showExamples();
    }

    /** The connection as it is typed. Keys that have no field in the form are kept, unless the type was changed. */
    Draft draft() {
        boolean sameType = chosenType().name().equalsIgnoreCase(before.text("type"));
        Draft draft = (sameType ? before : Draft.EMPTY)
                .withText("name", requireNonNull(plain.get("name")).text())
                .withText("type", chosenType().name());
        for (Map.Entry<String, Input<TextField>> entry : plain.entrySet()) {
            String key = entry.getKey();
            String typed = entry.getValue().text();
            Optional<Setting> setting = setting(key);
            if (setting.isPresent() || key.equals("refresh") || key.equals("timeout")) {
                draft = setting.filter(any -> STRUCTURED.contains(any.kind())).isPresent()
                        ? draft.with(key, typed)
                        : draft.withText(key, typed);
            }
        }
        return draft.with("token", setting("token").isPresent() ? token.yaml() : "")
                .with("tls", hasServer() && tls.control().isSelected() ? tlsYaml() : "")
                .with("readOnly", readOnly.control().isSelected() ? "true" : "");
    }

    /** Types share a field for a key that they share, so that changing the type keeps what was typed. */
    private void addSettings(List<Connections.Type> types, Predicate<Setting> which) {
        types.stream()
                .flatMap(any -> any.settings().stream())
                .filter(which.and(setting -> setting.kind() != Setting.Kind.SECRET))
                .map(Setting::key)
                .distinct()
                .filter(key -> !plain.containsKey(key))
                // Most types have these keys, and they matter least.
                .sorted(Comparator.comparing(List.of("participant", "headers")::indexOf))
                .toList()
                .forEach(key -> {
                    Input<TextField> input =
                            text(key, "").onlyWhen(() -> setting(key).isPresent());
                    input.check(() -> input.text().isEmpty()
                                    && setting(key).filter(Setting::required).isPresent()
                            ? Optional.of(Message.of("form.required"))
                            : Optional.empty());
                    input.hint(() -> setting(key)
                            .map(setting -> String.join(" | ", setting.choices()))
                            .orElse(""));
                });
    }

    private Input<TextField> text(String key, String example) {
        Input<TextField> input =
                form.text("connections.key." + key, before.text(key)).check(() -> faultOf(key));
        input.control().setPromptText(example);
        plain.put(key, input);
        return input;
    }

    private void showExamples() {
        chosenType()
                .settings()
                .forEach(setting -> Optional.ofNullable(plain.get(setting.key()))
                        .ifPresent(input -> input.control().setPromptText(setting.example())));
        requireNonNull(plain.get("refresh"))
                .control()
                .setPromptText(chosenType().defaultRefresh().toSeconds() + "s");
    }

    private String tlsYaml() {
        Draft files = Draft.EMPTY;
        for (Map.Entry<String, Input<TextField>> file : tlsFiles.entrySet()) {
            files = files.withText(file.getKey(), file.getValue().text());
        }
        return files.yaml().isEmpty() ? "true" : files.line();
    }

    private Optional<Message> faultOf(String key) {
        return fault.filter(found -> found.key().equals(key)).map(WrongValue::problem);
    }

    private Optional<Setting> setting(String key) {
        return chosenType().settings().stream()
                .filter(setting -> setting.key().equals(key))
                .findFirst();
    }

    private boolean hasServer() {
        return setting("url").or(() -> setting("address")).isPresent();
    }

    private Connections.Type chosenType() {
        return type.control().getValue();
    }
}
