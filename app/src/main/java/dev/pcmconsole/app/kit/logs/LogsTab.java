package dev.pcmconsole.app.kit.logs;

import dev.pcmconsole.app.kit.detail.DetailTab;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Sheet;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Row;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The log viewer in a detail pane, from where it can be opened over the whole window. */
public final class LogsTab implements DetailTab {
    private final ViewContext context;
    private final StackPane home = Styled.as(new StackPane(), "log-home");
    private @Nullable LogViewer viewer;
    private String title = "";

    public LogsTab(ViewContext context) {
        this.context = context;
    }

    @Override
    public String label() {
        return context.texts().get("logs.title");
    }

    @Override
    public boolean offers(Row row) {
        return context.backend().records().hasLogs(row);
    }

    @Override
    public Optional<String> key() {
        return Optional.of("L");
    }

    @Override
    public boolean docks() {
        return true;
    }

    @Override
    public Node node() {
        return home;
    }

    @Override
    public void show(Row row, ScopedFleet fleet) {
        if (viewer == null) {
            viewer = newViewer();
        }
        title = row.label();
        viewer.show(row);
    }

    @Override
    public void hide() {
        Optional.ofNullable(viewer).ifPresent(LogViewer::close);
    }

    private LogViewer newViewer() {
        LogViewer made = new LogViewer(context);
        Button enlarge =
                Styled.iconButton(Feather.MAXIMIZE_2, context.texts().get("logs.enlarge"), () -> enlarge(made));
        enlarge.setId("logs.enlarge");
        made.addTool(enlarge);
        made.parentProperty().addListener((property, old, parent) -> Styled.show(enlarge, parent == home));
        home.getChildren().add(made);
        return made;
    }

    private void enlarge(LogViewer made) {
        Sheet sheet = new Sheet(title, made, Sheet.Size.FULL);
        Runnable back = () -> {
            home.getChildren().setAll(made);
            context.dialogs().close(sheet);
        };
        sheet.setOnEscape(back);
        context.dialogs().open(sheet, sheet.button(context.texts().get("confirm.close"), back));
    }
}
