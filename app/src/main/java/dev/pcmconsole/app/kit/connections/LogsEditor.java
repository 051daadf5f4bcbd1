package dev.pcmconsole.app.kit.connections;

import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.services.config.Draft;
import dev.pcmconsole.services.config.LogAccess;
import dev.pcmconsole.services.text.Texts;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;

/** How a cluster's output files are reached: through a mounted folder, or by a program that prints them. */
final class LogsEditor extends ValueEditor {
    private enum Route {
        NONE,
        MOUNT,
        COMMAND
    }

    private final ComboBox<Route> route;
    private final TextField remote;
    private final TextField local;
    private final HBox folders;
    private final CommandEditor command;

    LogsEditor(Draft before, Texts texts) {
        super(texts);
        boolean byCommand = before.yaml().containsKey("command");
        route = choice(
                List.of(Route.values()),
                byCommand ? Route.COMMAND : before.yaml().isEmpty() ? Route.NONE : Route.MOUNT,
                any -> texts.get("connections.route." + Names.of(any)),
                texts.get("connections.key.logs"));
        route.setId("log-route");
        route.setMaxWidth(Double.MAX_VALUE);
        remote = field(before.text("mount", "remote"), texts.get("connections.mount.remote"));
        local = field(before.text("mount", "local"), texts.get("connections.mount.local"));
        folders = Styled.as(
                new HBox(remote, Styled.rigid(Styled.label(texts.get("connections.mount.is"), "muted")), local),
                "value-row",
                "pair");
        command = nested(new CommandEditor(before.list("command"), texts));
        route.valueProperty().addListener((property, old, now) -> showRoute());
        showRoute();
        getChildren().addAll(route, folders, command);
    }

    @Override
    String yaml() {
        return switch (route.getValue()) {
            case NONE -> "";
            case MOUNT ->
                Draft.EMPTY
                        .with(
                                "mount",
                                Draft.EMPTY
                                        .withText("remote", typed(remote))
                                        .withText("local", typed(local))
                                        .line())
                        .line();
            case COMMAND -> Draft.EMPTY.with("command", command.yaml()).line();
        };
    }

    @Override
    Optional<Message> mistake() {
        return switch (route.getValue()) {
            case NONE -> Optional.empty();
            case MOUNT ->
                typed(remote).isEmpty() || typed(local).isEmpty()
                        ? Optional.of(Message.of("connections.mount.both"))
                        : Optional.empty();
            case COMMAND ->
                command.mistake()
                        .or(() ->
                                command.words().stream().skip(1).anyMatch(word -> word.contains(LogAccess.PLACEHOLDER))
                                        ? Optional.empty()
                                        : Optional.of(Message.of("connections.needsPath", LogAccess.PLACEHOLDER)));
        };
    }

    @Override
    Optional<Message> doubt() {
        return route.getValue() == Route.COMMAND ? command.doubt() : Optional.empty();
    }

    private void showRoute() {
        Styled.show(folders, route.getValue() == Route.MOUNT);
        Styled.show(command, route.getValue() == Route.COMMAND);
    }
}
