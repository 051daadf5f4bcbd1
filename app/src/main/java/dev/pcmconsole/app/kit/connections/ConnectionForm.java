package dev.pcmconsole.app.kit.connections;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.app.kit.connections.SettingInputs.Field;
import dev.pcmconsole.app.kit.form.Form;
import dev.pcmconsole.app.kit.form.Input;
import dev.pcmconsole.app.kit.ui.LatestJob;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.backend.Connections;
import dev.pcmconsole.services.config.ConfigException.WrongValue;
import dev.pcmconsole.services.config.Draft;
import dev.pcmconsole.services.config.Setting;
import dev.pcmconsole.services.text.Texts;
import java.util.Comparator;
import java.util.EnumMap;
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
    private static final Set<String> OF_EVERY_TYPE = Set.of("name", "refresh", "timeout");
    private static final Set<String> WAYS_IN = Set.of("hosts", "ssh", "local");
    private static final Set<String> ONLY_WITH_URL = Set.of("token", "user", "slurmUser", "headers");
    private static final List<String> TLS_FILES = List.of("ca", "cert", "key");

    final Form form;
    final Input<?> name;
    private final Draft before;
    private final Map<TokenInputs.Secret, TokenInputs> secrets = new EnumMap<>(TokenInputs.Secret.class);
    private final Connections connections;
    private final SettingInputs inputs;
    private final Input<ComboBox<Connections.Type>> type;
    private final Map<String, Field> fields = new LinkedHashMap<>();
    private final Map<String, Input<TextField>> tlsFiles = new LinkedHashMap<>();
    private final Input<CheckBox> tls;
    private final Input<CheckBox> readOnly;
    private final Draft untouched;
    private Optional<WrongValue> fault = Optional.empty();

    /** Adds its fields to the form, after any that are there. */
    ConnectionForm(
            Form form,
            Draft before,
            Set<String> takenNames,
            boolean hasKeyring,
            boolean signingIn,
            ViewContext context) {
        this.form = form;
        this.before = before;
        Texts texts = context.texts();
        connections = context.backend().connections();
        inputs = new SettingInputs(form, before, this::renamed, texts);
        List<Connections.Type> types = connections.types();
        name = text("name", "lab").required();
        name.check(() ->
                takenNames.contains(name.text()) ? Optional.of(Message.of("connections.taken")) : Optional.empty());
        Connections.Type first = types.stream()
                .filter(any -> any.name().equalsIgnoreCase(before.text("type")))
                .findFirst()
                .orElse(types.get(0));
        type = form.choice("connections.type", types, first, any -> typeLabel(any.name(), texts));
        form.row(name, type);
        addSettings(types, Setting::required);
        addSettings(types, setting -> WAYS_IN.contains(setting.key()));
        addSettings(types, setting -> setting.key().equals("user"));
        requireNonNull(fields.get("user"))
                .input()
                .hint(() -> setting("password").isPresent() ? texts.get("connections.user.hint") : "");
        for (TokenInputs.Secret secret : TokenInputs.Secret.values()) {
            TokenInputs added = new TokenInputs(
                    secret,
                    form,
                    before,
                    name::text,
                    connections::secretFile,
                    hasKeyring,
                    signingIn,
                    () -> takes(secret),
                    texts);
            added.input().check(() -> faultOf(secret.key));
            secrets.put(secret, added);
        }
        addSettings(types, setting -> true);
        form.row(text("refresh", "10s"), text("timeout", "15s"));
        tls = form.flag(
                        "connections.tls",
                        inputs.wasOn("tls") || before.text("tls").startsWith("{"))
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
        readOnly = form.flag("connections.field.readOnly", inputs.wasOn("readOnly"));
        untouched = typed();
        LatestJob<Optional<WrongValue>> checks = new LatestJob<>(context.background(), found -> {
            fault = found;
            form.refreshIfShown();
        });
        form.setOnEdit(() -> {
            showExamples();
            fault = Optional.empty();
            Draft draft = draft();
            checks.submit(() -> mistakeIn(draft));
        });
        showExamples();
    }

    static String typeLabel(String type, Texts texts) {
        return texts.find("connections.about." + type).orElse(type);
    }

    /**
     * The connection as it is typed. Unless the type was changed, a key stays as it was written if its field was not changed,
     * or if the form has no field for it.
     */
    Draft draft() {
        Draft typed = typed();
        if (!chosenType().name().equalsIgnoreCase(before.text("type"))) {
            return typed;
        }
        Draft draft = before;
        for (String key : untouched.yaml().keySet()) {
            draft = typed.yaml().containsKey(key) ? draft : draft.with(key, "");
        }
        for (Map.Entry<String, String> pair : typed.yaml().entrySet()) {
            boolean newSecret = pair.getKey().equals(secretInUse().key) && secret().typedSecret() != null;
            if (newSecret || !pair.getValue().equals(untouched.yaml().get(pair.getKey()))) {
                draft = draft.with(pair.getKey(), pair.getValue());
            }
        }
        return draft;
    }

    /** The inputs of the token, or of the password once a user is named. */
    TokenInputs secret() {
        return requireNonNull(secrets.get(secretInUse()));
    }

    private TokenInputs.Secret secretInUse() {
        return setting("password").isPresent() && isFilled("user")
                ? TokenInputs.Secret.PASSWORD
                : TokenInputs.Secret.TOKEN;
    }

    private boolean takes(TokenInputs.Secret secret) {
        return secret == secretInUse() && setting(secret.key).isPresent();
    }

    private boolean isFilled(String key) {
        return fields.containsKey(key) && !fields.get(key).yaml().get().isEmpty();
    }

    private Draft typed() {
        Draft draft = Draft.EMPTY
                .withText("name", name.text())
                .withText("type", chosenType().name());
        for (Map.Entry<String, Field> field : fields.entrySet()) {
            if (OF_EVERY_TYPE.contains(field.getKey())
                    || setting(field.getKey()).isPresent()) {
                draft = draft.with(field.getKey(), field.getValue().yaml().get());
            }
        }
        return draft.with(secretInUse().key, takes(secretInUse()) ? secret().yaml() : "")
                .with("tls", hasServer() && tls.control().isSelected() ? tlsYaml() : "")
                .with("readOnly", readOnly.control().isSelected() ? "true" : "");
    }

    /** The parser names the innermost key. Its field is the one without which the mistake goes. Runs in the background. */
    private Optional<WrongValue> mistakeIn(Draft draft) {
        Optional<WrongValue> found = connections.mistakeIn(draft);
        return found.map(wrong -> draft.yaml().keySet().stream()
                .filter(key -> !key.equals("tls")
                        && draft.mapping(key).line().contains(wrong.key() + ": ")
                        && !connections.mistakeIn(draft.with(key, "")).equals(found))
                .findFirst()
                .map(key -> new WrongValue(key, wrong.problem()))
                .orElse(wrong));
    }

    /** Types share a field for a key that they share, so that changing the type keeps what was typed. */
    private void addSettings(List<Connections.Type> types, Predicate<Setting> which) {
        List<Setting> settings = types.stream()
                .flatMap(any -> any.settings().stream())
                .filter(which.and(setting -> setting.kind() != Setting.Kind.SECRET))
                // Most types have these keys, and they matter least.
                .sorted(Comparator.comparing(
                        setting -> List.of("participant", "headers").indexOf(setting.key())))
                .toList();
        for (Setting any : settings) {
            String key = any.key();
            if (!fields.containsKey(key)) {
                Field field = inputs.add(any);
                fields.put(key, field);
                field.input()
                        .onlyWhen(() -> setting(key).isPresent())
                        .check(() -> faultOf(key))
                        .check(() -> field.yaml().get().isEmpty()
                                        && setting(key)
                                                .filter(Setting::required)
                                                .isPresent()
                                ? Optional.of(Message.of("form.required"))
                                : Optional.empty());
            }
        }
    }

    private Input<?> text(String key, String example) {
        Field field = inputs.text(key);
        fields.put(key, field);
        showExample(key, example);
        return field.input().check(() -> faultOf(key));
    }

    private void showExamples() {
        chosenType().settings().forEach(setting -> showExample(setting.key(), setting.example()));
        showExample("refresh", chosenType().defaultRefresh().toSeconds() + "s");
    }

    private void showExample(String key, String example) {
        Field field = fields.get(key);
        if (field != null && field.input().control() instanceof TextField text) {
            text.setPromptText(example);
        }
    }

    private String tlsYaml() {
        Draft files = Draft.EMPTY;
        for (Map.Entry<String, Input<TextField>> file : tlsFiles.entrySet()) {
            files = files.withText(file.getKey(), file.getValue().text());
        }
        return files.yaml().isEmpty() ? "true" : files.line();
    }

    private boolean renamed() {
        return !name.text().equals(before.text("name").strip());
    }

    private Optional<Message> faultOf(String key) {
        return fault.filter(found -> found.key().equals(key)).map(WrongValue::problem);
    }

    private Optional<Setting> setting(String key) {
        return chosenType().settings().stream()
                .filter(setting -> setting.key().equals(key) && !(ONLY_WITH_URL.contains(key) && runsCommands()))
                .findFirst();
    }

    /** Whether the type can do without its URL, and is given another way in instead. */
    private boolean runsCommands() {
        return setting("local").isPresent()
                && !isFilled("url")
                && WAYS_IN.stream().anyMatch(this::isFilled);
    }

    private boolean hasServer() {
        return setting("url").or(() -> setting("address")).isPresent() && !runsCommands();
    }

    private Connections.Type chosenType() {
        return type.control().getValue();
    }
}
