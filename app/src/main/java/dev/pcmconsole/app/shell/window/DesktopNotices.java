package dev.pcmconsole.app.shell.window;

import dev.pcmconsole.app.kit.alerts.AlertWords;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ShownNode;
import dev.pcmconsole.app.kit.ui.Ticker;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.services.alert.Digest;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.text.Printable;
import dev.pcmconsole.services.text.Texts;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.application.Platform;
import org.controlsfx.control.Notifications;

/** Tells of new alerts in a corner of the screen, also while the window is behind another. */
public final class DesktopNotices implements AutoCloseable {
    private static final int SHOWN_SECONDS = 15;

    private final Backend backend;
    private final Consumer<Link> open;
    private final Supplier<Texts> language;
    private final Digest digest;
    private final Ticker ticker = new Ticker(this::tick);
    private final Runnable unsubscribe;

    /** On the FX thread. {@code open} brings the window forward on a link. */
    public DesktopNotices(Backend backend, Supplier<Texts> language, Consumer<Link> open) {
        this.language = language;
        this.backend = backend;
        this.open = open;
        digest = new Digest(backend.clock().instant());
        unsubscribe = backend.alerts().subscribe(digest::note);

        ticker.start();
    }

    private void tick() {
        digest.due(backend.fleets().latest().alerts(), backend.clock().instant())
                .filter(notice -> backend.config().operations().desktop())
                .ifPresent(this::show);
    }

    @Override
    public void close() {
        unsubscribe.run();
        Platform.runLater(ticker::stop);
    }

    private void show(Digest.Notice notice) {
        Texts texts = language.get();
        Alert alert = notice.alert();
        String title = Printable.line(texts.get(alert.finding().headline()));
        Notifications.create()
                .title(backend.demo() ? texts.get("alerts.notice.demo", title) : title)
                .text(AlertWords.explanation(alert, texts)
                        + (notice.more() == 0 ? "" : "\n" + texts.get("alerts.notice.more", notice.more())))
                .graphic(ShownNode.of(Shown.marked(AlertWords.mark(alert), "")))
                .hideAfter(javafx.util.Duration.seconds(SHOWN_SECONDS))
                .darkStyle()
                .onAction(click -> open.accept(Link.toRow(RowKind.ALERTS, alert.key())))
                .show();
    }
}
