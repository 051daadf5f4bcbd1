package dev.pcmconsole.app.shell;

import dev.pcmconsole.app.kit.connections.ConnectionDialogs;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ShownNode;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.services.backend.Connections;
import dev.pcmconsole.services.config.Setting;
import dev.pcmconsole.services.text.Texts;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;

/** Asks once for a new token, a password or a log-in when a connection is refused, and not again until that connection has worked. */
public final class SignInBanner extends HBox {
    private final ViewContext context;
    private final ShownNode words = Styled.grow(new ShownNode(null));
    private final Button signIn;
    private final Button logIn;
    private final Set<String> asked = new HashSet<>();
    private List<SourceStatus> sources = List.of();
    private String current = "";

    public SignInBanner(ViewContext context) {
        this.context = context;
        Texts texts = context.texts();
        signIn = Styled.button(texts.get("connections.signIn"), () -> {
            new ConnectionDialogs(context).signIn(current);
            dismiss();
        });
        logIn = Styled.button(texts.get("ssh.logIn"), () -> new ConnectionDialogs(context).logIn(current));
        getStyleClass().add("banner");
        getChildren().addAll(words, logIn, signIn, Styled.button(texts.get("connections.later"), this::dismiss));
        Styled.show(this, false);
    }

    public void show(List<SourceStatus> statuses) {
        sources = statuses;
        statuses.stream()
                .filter(source -> source.state().answering())
                .map(SourceStatus::name)
                .forEach(asked::remove);
        Optional<SourceStatus> refused = statuses.stream()
                .filter(source -> source.state() == SourceState.UNAUTHORIZED
                        && !source.followed()
                        && !asked.contains(source.name()))
                .findFirst();
        Styled.show(this, refused.isPresent());
        refused.ifPresent(source -> {
            Texts texts = context.texts();
            Connections connections = context.backend().connections();
            current = source.name();
            words.set(Shown.marked(Mark.WARNING, texts.get("connections.needsSignIn", current))
                    .withAside(source.messages().stream()
                            .map(texts::get)
                            .findFirst()
                            .orElse("")));
            List<Setting> secrets = connections.types().stream()
                    .filter(type -> type.name().equals(source.type()))
                    .flatMap(type -> type.settings().stream())
                    .filter(setting -> setting.kind() == Setting.Kind.SECRET)
                    .toList();
            signIn.setText(
                    secrets.contains(Setting.PASSWORD)
                            ? texts.get("connections.signIn.any")
                            : texts.get("connections.signIn"));
            boolean overSsh = connections.needsLogIn(current);
            Styled.show(logIn, overSsh);
            Styled.show(
                    signIn,
                    !secrets.isEmpty()
                            && !overSsh
                            && connections.runsOwn()
                            && connections.refusal().isEmpty());
        });
    }

    private void dismiss() {
        asked.add(current);
        show(sources);
    }
}
