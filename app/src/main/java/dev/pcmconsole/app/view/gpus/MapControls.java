package dev.pcmconsole.app.view.gpus;

import dev.pcmconsole.app.kit.gpus.CardMap;
import dev.pcmconsole.app.kit.gpus.CardWords;
import dev.pcmconsole.app.kit.map.MapPanel;
import dev.pcmconsole.app.kit.table.TableWords;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.gpu.CountedGpu;
import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.query.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;

/** What the pointer and the keyboard do on the map of cards. */
final class MapControls {
    final MapPanel panel;

    private final MapModel model;
    private final ViewContext context;
    private final CardWords words;
    private final CountedDetail counted;

    MapControls(MapModel model, ViewContext context) {
        this.model = model;
        this.context = context;
        words = new CardWords(context.presenter());
        counted = new CountedDetail(context.presenter());
        panel = new MapPanel(TableWords.loading(context.texts()), this::lines);
        panel.map().setFocusTraversable(true);
        panel.map().setOnMousePressed(this::chooseForMenu);
        panel.map().setOnMouseClicked(this::click);
        panel.map().setOnKeyPressed(this::press);
        model.picture.addListener((property, old, picture) -> panel.show(picture.content(), picture.empty()));
        model.chosen.addListener((property, old, keys) -> panel.setChosen(Set.copyOf(keys), model.lead()));
    }

    void focusMap() {
        panel.reveal(model.lead());
        panel.map().requestFocus();
    }

    private List<Shown> lines(Row row) {
        Gpu card = CardMap.cardOf(row);
        List<Shown> lines = new ArrayList<>();
        lines.add(Shown.text(row.name())
                .withAside(Stream.of(card.participantName(), card.model())
                        .filter(Objects::nonNull)
                        .collect(Collectors.joining(" · "))));
        if (row instanceof CountedGpu only) {
            lines.add(counted.status(only));
        } else {
            Presenter show = context.presenter();
            lines.add(words.status(card));
            lines.add(Shown.text(Stream.of(
                            words.load(card),
                            words.memory(card),
                            show.temperature(card),
                            show.quantity(card.powerWatts(), Unit.WATTS))
                    .map(Shown::asText)
                    .collect(Collectors.joining(" · "))));
        }
        List<Shown> holders = holders(row);
        lines.addAll(
                holders.size() <= 1
                        ? holders
                        : List.of(Shown.text(context.texts().get("gpus.map.holders", holders.size()))));
        return lines;
    }

    private List<Shown> holders(Row row) {
        return row instanceof CountedGpu only ? counted.holders(only) : words.owners((Gpu) row);
    }

    /** The menu is for the card under the pointer, or for all the chosen ones if it is among them. */
    private void chooseForMenu(MouseEvent press) {
        panel.rowAt(press)
                .filter(row -> press.isPopupTrigger() || press.isSecondaryButtonDown())
                .filter(row -> !model.chosen.get().contains(row.key()))
                .ifPresent(row -> model.chosen.set(List.of(row.key())));
    }

    private void click(MouseEvent click) {
        panel.map().requestFocus();
        panel.rowAt(click)
                .filter(row -> click.getButton() == MouseButton.PRIMARY)
                .ifPresent(row -> {
                    if (click.isShortcutDown() || click.isShiftDown()) {
                        model.toggle(row.key());
                    } else {
                        model.chosen.set(List.of(row.key()));
                        if (click.getClickCount() == 2) {
                            openHolder();
                        }
                    }
                });
    }

    private void press(KeyEvent key) {
        if (key.isAltDown() || key.isShortcutDown()) {
            return;
        }
        Row next = panel.neighbour(model.lead(), key).orElse(null);
        if (next != null) {
            if (key.isShiftDown()) {
                model.add(next.key());
            } else {
                model.chosen.set(List.of(next.key()));
            }
            panel.reveal(next.key());
        } else if (key.getCode() == KeyCode.ENTER) {
            openHolder();
        } else if (key.getCode() == KeyCode.ESCAPE) {
            model.chosen.set(List.of());
        } else {
            return;
        }
        key.consume();
    }

    private void openHolder() {
        Optional.ofNullable(model.picture.get())
                .flatMap(picture -> picture.content().row(model.lead()))
                .stream()
                .flatMap(row -> holders(row).stream())
                .map(Shown::link)
                .filter(Objects::nonNull)
                .findFirst()
                .ifPresent(context.links());
    }
}
