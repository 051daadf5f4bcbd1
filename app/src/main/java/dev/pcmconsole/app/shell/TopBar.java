package dev.pcmconsole.app.shell;

import dev.pcmconsole.app.kit.connections.ConnectionDialogs;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.services.backend.Connections;
import dev.pcmconsole.services.text.Texts;
import javafx.beans.property.ObjectProperty;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.feather.Feather;

/** The view's title, the scope, the search box and the DEMO badge. */
final class TopBar extends HBox {
    private static final double ROOM_FOR_ALL = 1000;

    private final ScopePicker participants;
    private final ScopePicker tenants;
    private final Label demo;
    private final Button own;
    private final ViewContext context;

    TopBar(Navigator navigator, SearchBox search, ViewContext context) {
        this.context = context;
        Texts texts = context.texts();
        ObjectProperty<Scope> scope = context.scope();
        participants = new ScopePicker(
                texts.get("shell.allParticipants"),
                option -> scope.set(new Scope(option.key(), scope.get().tenant())));
        tenants = new ScopePicker(
                texts.get("shell.allTenants"),
                option -> scope.set(new Scope(scope.get().participant(), option.key())));
        participants.setId("participant-scope");
        tenants.setId("tenant-scope");
        Label title = Styled.rigid(Styled.label("", "view-title"));
        title.textProperty().bind(navigator.current().map(view -> view.title(texts)));
        Button back = Styled.iconButton(Feather.ARROW_LEFT, texts.get("shell.back"), navigator::back);
        back.setId("back");
        back.disableProperty().bind(navigator.canGoBack().not());
        demo = Styled.rigid(Styled.label(texts.get("shell.demo"), "badge"));
        Styled.show(demo, context.backend().demo());
        own = Styled.button(texts.get("connections.own"), () -> new ConnectionDialogs(context).add());
        Connections connections = context.backend().present().connections();
        Styled.show(own, !connections.runsOwn() && connections.refusal().isEmpty());
        // The search box takes what room is left, up to its usual width, so it gives way before the pickers do.
        search.setMaxWidth(search.getPrefWidth());
        search.setPrefWidth(search.getMinWidth());
        setHgrow(search, Priority.ALWAYS);
        Region gap = new Region();
        setHgrow(gap, Priority.SOMETIMES);
        // The side bar names the view too, so beside the demo's extra controls the title is the first to go.
        widthProperty()
                .addListener((property, old, width) ->
                        Styled.show(title, !own.isVisible() || width.doubleValue() >= ROOM_FOR_ALL));
        getStyleClass().add("top-bar");
        getChildren().addAll(back, title, participants, tenants, gap, search, demo, own);
    }

    void show(ScopedFleet fleet) {
        participants.show(fleet.whole().participants(), fleet.scope().participant());
        tenants.show(fleet.whole().tenants(), fleet.scope().tenant());
        own.setDisable(context.backend().moment().isPresent());
        Styled.show(demo, context.backend().demo());
    }
}
