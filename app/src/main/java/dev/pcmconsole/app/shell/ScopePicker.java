package dev.pcmconsole.app.shell;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.services.text.Printable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Tooltip;
import javafx.scene.control.skin.ComboBoxListViewSkin;
import org.controlsfx.control.PrefixSelectionComboBox;
import org.jspecify.annotations.Nullable;

/** Chooses one participant or tenant, or all of them. Typing the start of a name jumps to it. */
final class ScopePicker extends PrefixSelectionComboBox<ScopePicker.Option> {
    /** A null key is "all". */
    record Option(@Nullable String key, String label) {
        @Override
        public String toString() {
            return label;
        }
    }

    private static final double NARROWEST = 100;
    private static final double WIDEST = 240;

    private final Option all;
    private boolean updating;

    ScopePicker(String allLabel, Consumer<Option> onChoice) {
        all = new Option(null, allLabel);
        getStyleClass().add("scope-picker");
        setAccessibleText(allLabel);
        setVisibleRowCount(16);
        setMinWidth(NARROWEST);
        Tooltip whole = new Tooltip();
        whole.textProperty().bind(valueProperty().map(Option::label));
        setTooltip(whole);
        getItems().add(all);
        setValue(all);
        valueProperty().addListener((property, old, option) -> {
            pseudoClassStateChanged(PseudoClass.getPseudoClass("narrowed"), option != null && option.key() != null);
            if (!updating && option != null) {
                onChoice.accept(option);
            }
        });
    }

    /** As wide as the chosen name, where the default is as wide as the longest. */
    @Override
    protected double computePrefWidth(double height) {
        Node arrow = lookup(".arrow-button");
        if (!(getSkin() instanceof ComboBoxListViewSkin<?> skin) || arrow == null) {
            return NARROWEST;
        }
        double content = skin.getDisplayNode().prefWidth(-1) + arrow.prefWidth(-1);
        return Math.min(WIDEST, Math.ceil(snappedLeftInset() + content + snappedRightInset()) + 1);
    }

    /** A chosen one that has left the fleet stays in the list, so the scope never changes by itself. */
    void show(List<? extends Row> rows, @Nullable String chosen) {
        if (isShowing()) {
            return;
        }
        Map<String, Long> uses = rows.stream().collect(Collectors.groupingBy(Row::name, Collectors.counting()));
        List<Option> options = new ArrayList<>(List.of(all));
        rows.stream()
                .map(row -> new Option(
                        row.key(),
                        Printable.line(
                                uses.getOrDefault(row.name(), 1L) > 1
                                        ? row.name() + " (" + row.key() + ")"
                                        : row.name())))
                .sorted(Comparator.comparing(Option::label, Names::compare))
                .forEach(options::add);
        Option value = options.stream()
                .filter(option -> Objects.equals(option.key(), chosen))
                .findFirst()
                .orElse(getValue());
        if (!options.contains(value)) {
            options.add(value);
        }
        updating = true;
        if (!options.equals(getItems())) {
            getItems().setAll(options);
        }
        setValue(value);
        updating = false;
    }
}
