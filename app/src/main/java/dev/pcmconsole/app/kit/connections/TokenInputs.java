package dev.pcmconsole.app.kit.connections;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.app.kit.form.Form;
import dev.pcmconsole.app.kit.form.Input;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.services.config.Draft;
import dev.pcmconsole.services.secret.PastedSecrets;
import dev.pcmconsole.services.text.Texts;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import javafx.scene.control.ComboBox;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextField;
import org.jspecify.annotations.Nullable;

/** The part of the connection form that says where the token or the password is, or takes a new one. */
final class TokenInputs {
    private enum Way {
        NONE,
        TYPED,
        ENV,
        FILE,
        COMMAND,
        KEYRING
    }

    /** The key of the secret in the configuration, and the texts that name it. */
    enum Secret {
        TOKEN("token", "connections.token", "connections.typed", "PCM_TOKEN", "~/slurm.jwt"),
        PASSWORD("password", "connections.password", "connections.typedPassword", "PCM_PASSWORD", "~/pcm.password");

        final String key;
        private final String wayLabel;
        private final String typedLabel;
        private final String variable;
        private final String file;

        Secret(String key, String wayLabel, String typedLabel, String variable, String file) {
            this.key = key;
            this.wayLabel = wayLabel;
            this.typedLabel = typedLabel;
            this.variable = variable;
            this.file = file;
        }
    }

    private final Input<ComboBox<Way>> way;
    private final Input<PasswordField> typed;
    private final Map<Way, Input<TextField>> places = new EnumMap<>(Way.class);
    private final CommandEditor command;
    private final Supplier<String> name;
    private final UnaryOperator<String> secretFile;
    private final boolean hasKeyring;

    /** With {@code signingIn}, the field for typing a new token is shown from the start. */
    TokenInputs(
            Secret secret,
            Form form,
            Draft before,
            Supplier<String> name,
            UnaryOperator<String> secretFile,
            boolean hasKeyring,
            boolean signingIn,
            BooleanSupplier relevant,
            Texts texts) {
        this.name = name;
        this.secretFile = secretFile;
        this.hasKeyring = hasKeyring;
        Way known = Arrays.stream(Way.values())
                .filter(any -> !before.text(secret.key, Names.of(any)).isEmpty())
                .findFirst()
                .orElse(secret == Secret.PASSWORD ? Way.TYPED : Way.NONE);
        List<Way> ways = Arrays.stream(Way.values())
                .filter(any -> any != Way.KEYRING || known == any)
                .filter(any -> any != Way.NONE || secret == Secret.TOKEN)
                .toList();
        way = form.choice(
                        secret.wayLabel,
                        ways,
                        signingIn ? Way.TYPED : known,
                        any -> texts.get("connections.way." + Names.of(any)))
                .onlyWhen(relevant)
                .check(() -> way() == Way.KEYRING && !name.get().equals(before.text("name"))
                        ? Optional.of(Message.of("connections.renamed"))
                        : Optional.empty());
        typed = form.secret(secret.typedLabel)
                .onlyWhen(() -> relevant.getAsBoolean() && way() == Way.TYPED)
                .required()
                .hint(hasKeyring ? texts.get("connections.toKeyring") : "")
                .warn(() -> hasKeyring
                        ? Optional.empty()
                        : Optional.of(Message.of("connections.toFile", secretFile.apply(name.get()))));
        Map.of(Way.ENV, secret.variable, Way.FILE, secret.file).forEach((any, example) -> {
            Input<TextField> place = form.text(
                            "connections.place." + Names.of(any), before.text(secret.key, Names.of(any)))
                    .onlyWhen(() -> relevant.getAsBoolean() && way() == any)
                    .required();
            place.check(() -> !place.text().equals(before.text(secret.key, Names.of(any)))
                            && isPastedToken(place.text(), any == Way.ENV)
                    ? Optional.of(Message.of("connections.pastedToken"))
                    : Optional.empty());
            place.control().setPromptText(example);
            places.put(any, place);
        });
        command = new CommandEditor(before.mapping(secret.key).list("command"), texts);
        form.add("connections.place.command", command, command.edits())
                .onlyWhen(() -> relevant.getAsBoolean() && way() == Way.COMMAND)
                .check(() -> command.words().isEmpty() ? Optional.of(Message.of("form.required")) : command.mistake())
                .warn(command::doubt);
    }

    /** The name of a variable or a file is saved in the configuration, where no token may stand. */
    static boolean isPastedToken(String place, boolean variable) {
        boolean path = place.matches(".*[/\\\\].*");
        return variable ? path || PastedSecrets.looksLikeToken(place) : !path && PastedSecrets.looksLikeToken(place);
    }

    Input<?> input() {
        return way;
    }

    Input<?> typedInput() {
        return typed;
    }

    @Nullable
    String typedSecret() {
        return way.isVisible() && way() == Way.TYPED ? typed.text() : null;
    }

    /** The value of its key, or nothing. */
    String yaml() {
        return switch (way()) {
            case NONE -> "";
            case KEYRING -> "{keyring: true}";
            case TYPED ->
                hasKeyring
                        ? "{keyring: true}"
                        : Draft.EMPTY
                                .withText("file", secretFile.apply(name.get()))
                                .line();
            case ENV, FILE -> Draft.EMPTY.withText(Names.of(way()), place()).line();
            case COMMAND -> Draft.EMPTY.with("command", command.yaml()).line();
        };
    }

    private String place() {
        return requireNonNull(places.get(way())).text();
    }

    private Way way() {
        return way.control().getValue();
    }
}
