package dev.pcmconsole.app.shell;

import dev.pcmconsole.app.kit.Theme;
import dev.pcmconsole.app.kit.ui.Background;
import dev.pcmconsole.app.kit.ui.Dialogs;
import dev.pcmconsole.app.kit.ui.FilePicker;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Preferences;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.RowKey;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.StyleSheets;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.app.shell.replay.PastBanner;
import dev.pcmconsole.app.shell.replay.PastFrame;
import dev.pcmconsole.app.shell.replay.ReplayModel;
import dev.pcmconsole.app.shell.replay.TimeBar;
import dev.pcmconsole.app.view.ViewId;
import dev.pcmconsole.app.view.Walls;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.event.Event;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.backend.Replay;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.beans.property.LongProperty;
import javafx.beans.property.SimpleLongProperty;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The window's content: the bars, and the view in front. */
public final class Shell {

    private final Scene scene;
    private final StackPane root = new StackPane();
    private final ViewContext context;
    private final FleetFeed feed;
    private final Navigator navigator;
    private final StatusBar statusBar;
    private final ReplayModel replay;
    private final TimeBar timeBar;
    private final SearchBox search;
    private final LongProperty seconds = new SimpleLongProperty();
    private final List<Command> commands;
    private Theme theme;
    private Runnable switchLanguage = () -> {};

    /** Builds the content into a scene. Nothing is shown until {@link #navigator} is given a view. */
    public Shell(
            Scene scene,
            Replay backend,
            Texts texts,
            Background background,
            Preferences preferences,
            FilePicker files,
            Theme theme) {

        this.scene = scene;
        this.theme = theme;

        StyleSheets.apply(scene, theme);
        feed = new FleetFeed(backend.fleets(), background);
        context = new ViewContext(
                backend,
                new Presenter(texts),
                background,
                preferences,
                this::follow,
                this::showMoment,
                this::notice,
                files,
                new Dialogs(root),
                feed.scope(),
                seconds);
        navigator = new Navigator(feed, view -> view.open(context));
        search = new SearchBox(context, this::commands);
        statusBar = new StatusBar(
                context,
                List.of(
                        Styled.iconButton(Feather.REFRESH_CW, texts.get("shell.refresh"), backend.fleets()::refresh),
                        Styled.iconButton(Feather.HELP_CIRCLE, texts.get("keys.list"), this::listKeys),
                        Styled.iconButton(Feather.TYPE, texts.get("keys.language"), () -> switchLanguage.run()),
                        Styled.iconButton(Feather.SUN, texts.get("shell.theme"), this::switchTheme)));
        replay = new ReplayModel(backend, background, this::warn);
        timeBar = new TimeBar(replay, context);
        commands = declareCommands(texts, backend);

        SideBar sideBar = new SideBar(navigator, texts);
        TopBar topBar = new TopBar(navigator, search, context);
        SignInBanner signIn = new SignInBanner(context);
        BorderPane content =
                new BorderPane(null, new VBox(new PastBanner(replay, context), topBar, signIn), null, timeBar, null);
        content.setMinSize(0, 0);
        BorderPane console = Styled.as(new BorderPane(content, null, null, statusBar, sideBar), "console");
        root.getChildren().add(Styled.grow(new StackPane(console, new PastFrame(replay))));
        scene.setRoot(root);
        navigator.current().addListener((property, old, view) -> {
            content.setCenter(navigator.view().root());
            preferences.change(state -> state.view(Names.of(view)));
        });
        feed.subscribe(fleet -> {
            sideBar.show(fleet.scoped());
            topBar.show(fleet);
            statusBar.show(fleet.whole());
            signIn.show(replay.inPast() ? List.of() : fleet.whole().sources());
        });
        Keys.bind(
                scene,
                context.dialogs(),
                commands,
                Map.of("/", () -> navigator.view().focusFilter(), "?", this::listKeys),
                () -> navigator.view().rowKeys(),
                navigator::back);
    }

    public Texts texts() {
        return context.texts();
    }

    public Navigator navigator() {
        return navigator;
    }

    public void returnToPresent() {
        replay.returnToPresent();
    }

    public FleetFeed feed() {
        return feed;
    }

    /** To be called once a second. */
    public void tick() {
        seconds.set(seconds.get() + 1);
        replay.tick();
    }

    public void notice(Shown text) {
        statusBar.notice(text);
    }

    public void warn(Message problem) {
        notice(Shown.marked(Mark.WARNING, context.texts().get(problem)));
    }

    public void setOnLanguageSwitch(Runnable action) {
        switchLanguage = action;
    }

    /** Ends whatever its views are reading. */
    public void close() {
        replay.abandon();
        feed.close();
        scene.setRoot(new Region());
    }

    private void listKeys() {
        KeySheet.open(commands, navigator.view().rowKeys(), context);
    }

    private void showMoment(Event event) {
        replay.show(event, () -> feed.afterwards(() -> follow(Link.toRow(event.kind(), event.rowKey()))));
    }

    private void follow(Link link) {
        navigator.follow(link);
    }

    /** Those of the window, what the view in front offers now, and the way to each connection. */
    private List<Command> commands() {
        Stream<Command> offered = navigator.view().offered().stream()
                .filter(action -> action.refusal() == null)
                .map(action -> new Command(
                        action.label(),
                        Stream.ofNullable(action.key()).map(RowKey::keys).toList(),
                        // Some buttons act at once. Enter is as easily hit as a key, so it asks as the key does.
                        action.key() == null ? action.start() : action.key().press()));
        Stream<Command> connections = context.backend().config().connections().stream()
                .map(Connection::name)
                .map(name -> Command.of(
                        ViewId.CONNECTIONS.title(context.texts()) + " › " + name, () -> showConnection(name)));
        return Stream.of(offered, commands.stream(), connections)
                .flatMap(some -> some)
                .toList();
    }

    /** Whoever came by key goes on by key, so the view's rows take the focus. */
    private void goTo(ViewId view) {
        navigator.show(view);
        if (view == ViewId.OVERVIEW) {
            // Its table comes last, and the focus there would scroll the totals out of sight.
            navigator.view().root().requestFocus();
            return;
        }
        Stream.of(".cell-map", ".row-table")
                .flatMap(rows -> navigator.view().root().lookupAll(rows).stream())
                .filter(node -> isShown(node) && node.isFocusTraversable())
                .findFirst()
                .ifPresent(Node::requestFocus);
    }

    /** A node inside a hidden parent cannot keep the focus, which would then pass to the top bar. */
    private static boolean isShown(Node node) {
        return node.isVisible() && (node.getParent() == null || isShown(node.getParent()));
    }

    private void showConnection(String name) {
        navigator.show(ViewId.CONNECTIONS);
        navigator.view().choose(name);
    }

    private List<Command> declareCommands(Texts texts, Backend backend) {
        List<Command> all = new ArrayList<>();
        for (ViewId view : ViewId.values()) {
            String[] keys =
                    view.ordinal() < 10 ? new String[] {"Shortcut+" + (view.ordinal() + 1) % 10} : new String[0];
            all.add(Command.of(texts.get("shell.goTo", view.title(texts)), () -> goTo(view), keys));
        }
        all.add(new Command(texts.get("shell.search"), List.of(Command.SEARCH), search::focus));
        all.add(Command.of(texts.get("keys.list"), this::listKeys, "F1"));
        all.add(Command.of(texts.get("keys.language"), () -> switchLanguage.run()));
        all.add(Command.of(texts.get("wall.open"), () -> Walls.openOver(scene, context), "F11"));
        all.add(Command.of(texts.get("replay.goTo"), timeBar::focusTime, "Shortcut+G"));
        all.add(Command.of(texts.get("replay.previous"), () -> replay.step(false), "F6"));
        all.add(Command.of(texts.get("replay.next"), () -> replay.step(true), "F7"));
        all.add(Command.of(texts.get("replay.return"), replay::returnToPresent, "F8"));
        all.add(Command.of(texts.get("replay.play"), replay::togglePlaying, "F9"));
        all.add(Command.of(texts.get("shell.back"), navigator::back, "Alt+Left"));
        all.add(Command.of(texts.get("shell.refresh"), backend.fleets()::refresh, "F5", "Shortcut+R"));
        all.add(Command.of(texts.get("table.filter"), () -> navigator.view().focusFilter(), "Shortcut+F"));
        all.add(Command.of(texts.get("shell.theme"), this::switchTheme, "Shortcut+T"));
        all.add(Command.of(texts.get("shell.clearScope"), () -> feed.scope().set(Scope.ALL)));
        return List.copyOf(all);
    }

    private void switchTheme() {
        theme = theme == Theme.DARK ? Theme.LIGHT : Theme.DARK;
        StyleSheets.apply(scene, theme);
        context.preferences().change(state -> state.theme(Names.of(theme)));
    }
}
