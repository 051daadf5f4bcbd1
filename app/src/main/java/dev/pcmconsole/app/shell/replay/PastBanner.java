package dev.pcmconsole.app.shell.replay;

import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.alert.AlertState;
import dev.pcmconsole.services.backend.Fleets;
import dev.pcmconsole.services.text.Printable;
import dev.pcmconsole.services.text.Texts;
import java.util.stream.Collectors;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;

/** Says above every view that it shows the past, and how the present is doing meanwhile. */
public final class PastBanner extends HBox {
    private final ReplayModel model;
    private final ViewContext context;
    private final Label heading = Styled.rigid(Styled.label("", "past-heading"));
    private final Label notes = Styled.grow(Styled.label("", "past-notes"));
    private final Label present = Styled.rigid(Styled.label("", "past-notes"));

    public PastBanner(ReplayModel model, ViewContext context) {
        this.model = model;
        this.context = context;
        getStyleClass().add("past-banner");
        notes.setWrapText(true);
        notes.setMaxWidth(Double.MAX_VALUE);
        notes.setMinHeight(USE_PREF_SIZE);
        getChildren()
                .addAll(
                        heading,
                        notes,
                        present,
                        Styled.button(context.texts().get("replay.returnButton"), model::returnToPresent));
        model.shown.addListener((property, old, now) -> update());
        context.seconds().addListener((property, old, now) -> update());
        update();
    }

    private void update() {
        Styled.show(this, model.inPast());
        model.shown.get().ifPresent(moment -> {
            Texts texts = context.texts();
            heading.setText(texts.get("replay.banner", texts.formats().zonedTime(moment.time())));
            notes.setText(Printable.line(moment.notes().stream().map(texts::get).collect(Collectors.joining(" "))));
            Fleets live = context.backend().present().fleets();
            long firing = live.latest().alerts().stream()
                    .filter(alert -> alert.state() == AlertState.FIRING && !alert.quiet())
                    .count();
            present.setText(
                    !live.started()
                            ? texts.get("replay.presentUnread")
                            : firing == 0 ? "" : texts.get("replay.firingNow", firing));
        });
    }
}
