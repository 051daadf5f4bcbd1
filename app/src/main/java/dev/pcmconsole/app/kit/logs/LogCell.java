package dev.pcmconsole.app.kit.logs;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.log.LogLine;
import dev.pcmconsole.services.text.Printable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import javafx.beans.value.ChangeListener;
import javafx.beans.value.ObservableValue;
import javafx.beans.value.WeakChangeListener;
import javafx.css.PseudoClass;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import org.jspecify.annotations.Nullable;

/** Draws one line of a log, with its colours and the places that were found. */
final class LogCell extends ListCell<LogLine> {
    private static final PseudoClass GAP = PseudoClass.getPseudoClass("gap");
    private static final int MOST_RUNS = 200;

    private final TextFlow flow = new TextFlow();
    private final ObservableValue<String> query;
    private final ObservableValue<Boolean> wraps;
    private final ChangeListener<String> onQuery = (property, old, now) -> {
        LogLine line = getItem();
        if (line != null && (holds(line, old) || holds(line, now))) {
            updateItem(line, isEmpty());
        }
    };

    LogCell(ListView<LogLine> list, ObservableValue<String> query, ObservableValue<Boolean> wraps) {
        this.query = query;
        this.wraps = wraps;
        query.addListener(new WeakChangeListener<>(onQuery));
        flow.maxWidthProperty()
                .bind(list.widthProperty()
                        .map(width -> wraps.getValue() ? width.doubleValue() - 32 : Double.MAX_VALUE));
        setPrefWidth(wraps.getValue() ? 0 : USE_COMPUTED_SIZE);
    }

    @Override
    protected double computePrefHeight(double width) {
        return getGraphic() == null
                ? super.computePrefHeight(width)
                : flow.prefHeight(wraps.getValue() ? flow.getMaxWidth() : -1) + 1;
    }

    @Override
    protected void updateItem(@Nullable LogLine line, boolean empty) {
        super.updateItem(line, empty);
        pseudoClassStateChanged(GAP, line != null && line.gap());
        setGraphic(line == null || empty ? null : flow);
        if (line != null && !empty) {
            flow.getChildren().setAll(runs(line));
            flow.applyCss();
            setAccessibleText(line.text());
        }
    }

    private static boolean holds(LogLine line, String wanted) {
        return LogFinder.indexOf(Printable.line(line.text()), wanted, 0) >= 0;
    }

    private List<Text> runs(LogLine line) {
        String text = Printable.line(line.text().isEmpty() ? " " : line.text());
        String wanted = query.getValue();
        BitSet found = new BitSet();
        NavigableSet<Integer> cuts = new TreeSet<>(List.of(0, text.length()));
        NavigableMap<Integer, LogLine.Span> styles = new TreeMap<>();
        line.spans().stream().limit(MOST_RUNS).forEach(span -> styles.put(span.from(), span));
        cuts.addAll(styles.keySet());
        for (int at = LogFinder.indexOf(text, wanted, 0);
                at >= 0 && cuts.size() < MOST_RUNS;
                at = LogFinder.indexOf(text, wanted, at + wanted.length())) {
            found.set(at, at + wanted.length());
            cuts.addAll(List.of(at, at + wanted.length()));
        }
        List<Text> runs = new ArrayList<>();
        for (int from : cuts.headSet(text.length())) {
            Text run = Styled.as(new Text(text.substring(from, requireNonNull(cuts.higher(from)))), "run");
            Optional.ofNullable(styles.floorEntry(from))
                    .map(Map.Entry::getValue)
                    .ifPresent(span -> Styled.as(run, "ansi-" + span.colour(), span.bold() ? "strong" : "normal"));
            runs.add(found.get(from) ? Styled.as(run, "found") : run);
        }
        return runs;
    }
}
