package dev.pcmconsole.app.shell;

import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.query.Field;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.services.text.Printable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.StackPane;
import org.controlsfx.control.textfield.AutoCompletionBinding;
import org.controlsfx.control.textfield.TextFields;

/** Finds a command by words of its label, or any row by its name or id. */
final class SearchBox extends StackPane {
    private static final int PER_KIND = 4;
    private static final double WIDTH = 360;

    private record Hit(String label, Runnable action) {
        @Override
        public String toString() {
            return label;
        }
    }

    private final TextField field = Styled.as(new TextField(), "filter", "search");
    private final ViewContext context;
    private final Supplier<List<Command>> commands;
    private volatile List<Command> known = List.of();
    private boolean bound;

    SearchBox(ViewContext context, Supplier<List<Command>> commands) {
        this.context = context;
        this.commands = commands;
        field.setPromptText(context.texts().get("shell.search"));
        field.setAccessibleText(field.getPromptText());
        Label shortcut = Styled.label(Command.SEARCH.getDisplayText().replace('+', ' '), "muted", "shortcut");
        shortcut.setMouseTransparent(true);
        setAlignment(shortcut, Pos.CENTER_RIGHT);
        setPrefWidth(WIDTH);
        setMinWidth(WIDTH / 2);
        getChildren().addAll(field, shortcut);
        field.focusedProperty().addListener((property, old, focused) -> bind());
    }

    void focus() {
        bind();
        field.requestFocus();
    }

    /** On first use, to keep the popup's classes off the start-up path. */
    private void bind() {
        known = commands.get();
        if (bound) {
            return;
        }
        bound = true;
        AutoCompletionBinding<Hit> binding =
                TextFields.bindAutoCompletion(field, request -> find(request.getUserText()));
        // The popup is first styled before it has an owner, and so without the window's style sheets.
        binding.getAutoCompletionPopup()
                .setStyle("-fx-color: -color-bg-subtle; -fx-control-inner-background: -color-bg-overlay;");
        binding.setDelay(0);
        binding.setVisibleRowCount(14);
        binding.setMinWidth(WIDTH);
        binding.setOnAutoCompleted(chosen -> {
            field.clear();
            chosen.getCompletion().action().run();
        });
    }

    /** Runs in the background. */
    private List<Hit> find(String typed) {
        String wanted = Names.lower(typed.strip());
        if (wanted.isEmpty()) {
            return List.of();
        }
        List<String> words = List.of(wanted.split("\\s+"));
        List<Hit> hits = new ArrayList<>();
        known.stream()
                .filter(command -> words.stream().allMatch(Names.lower(command.label())::contains))
                .forEach(command -> hits.add(new Hit(command.label(), command.action())));
        Fleet fleet = context.backend().fleets().latest();
        for (RowKind kind : RowKind.values()) {
            find(Schema.of(kind), fleet, wanted).forEach(hits::add);
        }
        return hits;
    }

    private <R extends Row> Stream<Hit> find(Schema<R> schema, Fleet fleet, String wanted) {
        Optional<Field<R>> id = schema.find("id");
        String kind = context.texts().word(schema.kind());
        return schema.rows().apply(fleet).stream()
                .filter(row -> Names.lower(row.name()).contains(wanted)
                        || id.filter(field -> field.anyText(row, wanted::equalsIgnoreCase))
                                .isPresent())
                .sorted(Comparator.comparingInt(row -> row.name().length()))
                .limit(PER_KIND)
                .map(row -> new Hit(
                        Printable.line(Stream.of(kind, row.participantName(), row.name())
                                .filter(Objects::nonNull)
                                .distinct()
                                .collect(Collectors.joining(" › "))),
                        () -> context.links().accept(Link.toRow(schema.kind(), row.key()))));
    }
}
