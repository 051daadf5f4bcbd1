package dev.pcmconsole.app.shell;

import dev.pcmconsole.app.Session;
import dev.pcmconsole.app.text.Texts;
import dev.pcmconsole.app.ui.Dialogs;
import dev.pcmconsole.app.ui.FilePicker;
import dev.pcmconsole.app.ui.Preferences;
import dev.pcmconsole.app.ui.Presenter;
import dev.pcmconsole.app.ui.Shown;
import dev.pcmconsole.app.ui.Styled;
import dev.pcmconsole.app.ui.View;
import dev.pcmconsole.app.ui.ViewContext;
import dev.pcmconsole.app.ui.Workers;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.fleet.Scope;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.property.LongProperty;
import javafx.beans.property.SimpleLongProperty;
import javafx.scene.Scene;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;

/** The window's content: the bars, and the view in front. */
public final class Shell {
    /** Makes the page for a view. */
    public interface Views {
        View make(ViewId view, ViewContext context);
    }

    private final Scene scene;
    private final StackPane root = new StackPane();
    private final ViewContext context;
    private final FleetFeed feed;
    private final Navigator navigator;
    private final StatusBar statusBar;
    private final SearchBox search;
    private final LongProperty seconds = new SimpleLongProperty();
    private final List<Command> commands;
    private Theme theme;

    /** Builds the content into a scene. Nothing is shown until {@link #navigator} is given a view. */
    public Shell(
            Scene scene,
            Session session,
            Workers workers,
            Preferences preferences,
            FilePicker files,
            Views views,
            Theme theme) {
        this.scene = scene;
        this.theme = theme;
        Texts texts = session.texts();
        Looks.apply(scene, theme);
        feed = new FleetFeed(session.engine(), session.watch(), workers);
        context = new ViewContext(
                session,
                new Presenter(texts),
                workers,
                preferences,
                this::follow,
                this::notice,
                files,
                new Dialogs(root),
                feed.scope(),
                seconds);
        navigator = new Navigator(feed, view -> views.make(view, context));
        search = new SearchBox(context, this::commands);
        statusBar = new StatusBar(
                context,
                List.of(
                        Styled.iconButton(Feather.REFRESH_CW, texts.get("shell.refresh"), session.engine()::refresh),
                        Styled.iconButton(Feather.SUN, texts.get("shell.theme"), this::switchTheme)));
        commands = declareCommands(texts, session);

        SideBar sideBar = new SideBar(navigator, texts);
        TopBar topBar = new TopBar(navigator, search, context);
        BorderPane content = new BorderPane(null, topBar, null, null, null);
        content.setMinSize(0, 0);
        root.getChildren()
                .add(Styled.grow(Styled.as(new BorderPane(content, null, null, statusBar, sideBar), "console")));
        scene.setRoot(root);
        navigator.current().addListener((property, old, view) -> {
            content.setCenter(navigator.view().root());
            preferences.change(state -> state.view(Names.of(view)));
        });
        feed.subscribe(fleet -> {
            sideBar.show(fleet.scoped());
            topBar.show(fleet);
            statusBar.show(fleet.whole());
        });
        bindKeys();
    }

    public Navigator navigator() {
        return navigator;
    }

    public FleetFeed feed() {
        return feed;
    }

    /** To be called once a second. */
    public void tick() {
        seconds.set(seconds.get() + 1);
    }

    public void notice(Shown text) {
        statusBar.notice(text);
    }

    private void follow(Link link) {
        navigator.follow(link);
    }

    private List<Command> commands() {
        return commands;
    }

    private List<Command> declareCommands(Texts texts, Session session) {
        List<Command> all = new ArrayList<>();
        for (ViewId view : ViewId.values()) {
            all.add(Command.of(
                    texts.get("shell.goTo", texts.word(view)),
                    () -> navigator.show(view),
                    "Shortcut+" + (view.ordinal() + 1) % 10));
        }
        all.add(Command.of(texts.get("shell.back"), navigator::back, "Alt+Left"));
        all.add(Command.of(texts.get("shell.refresh"), session.engine()::refresh, "F5", "Shortcut+R"));
        all.add(Command.of(texts.get("table.filter"), () -> navigator.view().focusFilter(), "Shortcut+F"));
        all.add(Command.of(texts.get("shell.theme"), this::switchTheme, "Shortcut+T"));
        all.add(Command.of(texts.get("shell.clearScope"), () -> feed.scope().set(Scope.ALL)));
        return List.copyOf(all);
    }

    /** A filter and not accelerators, since a table would take some of these keys for itself. */
    private void bindKeys() {
        scene.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (context.dialogs().isOpen()) {
                return;
            }
            boolean movesCaret = key.isAltDown() && key.getTarget() instanceof TextInputControl;
            if (Command.SEARCH.match(key)) {
                search.focus();
                key.consume();
            }
            commands.stream()
                    .filter(command -> !movesCaret && command.keys().stream().anyMatch(keys -> keys.match(key)))
                    .findFirst()
                    .ifPresent(command -> {
                        command.action().run();
                        key.consume();
                    });
        });
        scene.addEventFilter(KeyEvent.KEY_TYPED, key -> {
            if (key.getCharacter().equals("/")
                    && !context.dialogs().isOpen()
                    && !(key.getTarget() instanceof TextInputControl)) {
                navigator.view().focusFilter();
                key.consume();
            }
        });
        scene.addEventFilter(MouseEvent.MOUSE_CLICKED, click -> {
            if (click.getButton() == MouseButton.BACK && !context.dialogs().isOpen()) {
                navigator.back();
            }
        });
    }

    private void switchTheme() {
        theme = theme == Theme.DARK ? Theme.LIGHT : Theme.DARK;
        Looks.apply(scene, theme);
        context.preferences().change(state -> state.theme(Names.of(theme)));
    }
}
