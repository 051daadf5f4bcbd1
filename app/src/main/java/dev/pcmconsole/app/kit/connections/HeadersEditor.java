package dev.pcmconsole.app.kit.connections;

import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.services.config.Draft;
import dev.pcmconsole.services.secret.PastedSecrets;
import dev.pcmconsole.services.text.Texts;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** HTTP headers. The value of each is a text, or the place where a secret is kept. */
final class HeadersEditor extends ValueEditor {
    private enum Origin {
        TEXT,
        ENV,
        FILE,
        COMMAND,
        KEYRING
    }

    private final Draft before;
    private final BooleanSupplier renamed;
    private final List<Header> headers;

    /** {@code renamed} tells whether the connection has a new name, under which the keyring holds nothing. */
    HeadersEditor(Draft before, BooleanSupplier renamed, Texts texts) {
        super(texts);
        this.before = before;
        this.renamed = renamed;
        headers = rows(
                before.yaml().keySet().stream().map(Header::new).toList(),
                () -> new Header(""),
                header -> header,
                texts.get("connections.addHeader"));
    }

    @Override
    String yaml() {
        Draft all = Draft.EMPTY;
        for (Header header : headers) {
            all = all.with(typed(header.name), header.yaml());
        }
        return all.yaml().isEmpty() ? "" : all.line();
    }

    @Override
    Optional<Message> mistake() {
        Set<String> names = new HashSet<>();
        for (Header header : headers) {
            String name = typed(header.name);
            if (name.isEmpty() != header.yaml().isEmpty()) {
                return Optional.of(Message.of("connections.halfARow"));
            }
            if (!name.isEmpty() && !names.add(Names.lower(name))) {
                return Optional.of(Message.of("connections.twice", name));
            }
        }
        return headers.stream().flatMap(header -> header.mistake().stream()).findFirst();
    }

    @Override
    Optional<Message> doubt() {
        return headers.stream().flatMap(header -> header.doubt().stream()).findFirst();
    }

    private final class Header extends VBox {
        private final String oldName;
        private final String oldValue;
        private final TextField name;
        private final ComboBox<Origin> origin;
        private final TextField value;
        private final CommandEditor command;

        Header(String oldName) {
            this.oldName = oldName;
            Draft secret = before.mapping(oldName);
            Origin known = Arrays.stream(Origin.values())
                    .filter(any -> secret.yaml().containsKey(Names.of(any)))
                    .findFirst()
                    .orElse(Origin.TEXT);
            name = field(oldName, texts.get("connections.key.name"));
            origin = choice(
                    Arrays.stream(Origin.values())
                            .filter(any -> any != Origin.KEYRING || known == any)
                            .toList(),
                    known,
                    any -> texts.get("connections.origin." + Names.of(any)),
                    texts.get("connections.origin"));
            value = field(
                    switch (known) {
                        case TEXT -> before.text(oldName);
                        case ENV, FILE -> secret.text(Names.of(known));
                        case COMMAND, KEYRING -> "";
                    },
                    texts.get("connections.value"));
            oldValue = typed(value);
            command = nested(new CommandEditor(secret.list("command"), texts));
            origin.valueProperty().addListener((property, old, now) -> showOrigin());
            showOrigin();
            getStyleClass().add("value-editor");
            getChildren().addAll(Styled.as(new HBox(name, origin, value), "value-row"), Styled.as(command, "nested"));
        }

        String yaml() {
            Origin chosen = origin.getValue();
            Draft secret = switch (chosen) {
                case TEXT -> Draft.EMPTY;
                case ENV, FILE -> Draft.EMPTY.withText(Names.of(chosen), typed(value));
                case COMMAND -> Draft.EMPTY.with("command", command.yaml());
                case KEYRING -> Draft.EMPTY.with("keyring", "true");
            };
            if (chosen == Origin.TEXT && !typed(value).isEmpty()) {
                return Draft.quoted(typed(value));
            }
            return secret.yaml().isEmpty() ? "" : secret.line();
        }

        Optional<Message> mistake() {
            return switch (origin.getValue()) {
                case TEXT -> Optional.empty();
                case ENV, FILE ->
                    !typed(value).equals(oldValue)
                                    && TokenInputs.isPastedToken(typed(value), origin.getValue() == Origin.ENV)
                            ? Optional.of(Message.of("connections.pastedSecret"))
                            : Optional.empty();
                case COMMAND -> command.mistake();
                case KEYRING ->
                    renamed.getAsBoolean() || !typed(name).equals(oldName)
                            ? Optional.of(Message.of("connections.headerRenamed", oldName))
                            : Optional.empty();
            };
        }

        Optional<Message> doubt() {
            if (origin.getValue() == Origin.TEXT && PastedSecrets.looksLikeToken(typed(value))) {
                return Optional.of(Message.of("connections.openSecret"));
            }
            return origin.getValue() == Origin.COMMAND ? command.doubt() : Optional.empty();
        }

        private void showOrigin() {
            Origin chosen = origin.getValue();
            Styled.show(value, chosen != Origin.COMMAND && chosen != Origin.KEYRING);
            Styled.show(command, chosen == Origin.COMMAND);
            value.setPromptText(
                    chosen == Origin.ENV || chosen == Origin.FILE
                            ? texts.get("connections.place." + Names.of(chosen))
                            : texts.get("connections.value"));
        }
    }
}
