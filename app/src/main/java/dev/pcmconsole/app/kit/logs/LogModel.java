package dev.pcmconsole.app.kit.logs;

import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.services.backend.Records;
import dev.pcmconsole.services.backend.Records.Log;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.text.Texts;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** The state of a log viewer: which log of which row, its lines, and whether it is being read. It knows no node. */
final class LogModel {

    private static final Duration LIST_AGAIN = Duration.ofSeconds(10);

    final ObservableList<Log> options = FXCollections.observableArrayList();
    final ObjectProperty<Log> chosen = new SimpleObjectProperty<>();
    final BooleanProperty paused = new SimpleBooleanProperty();
    final ObjectProperty<Shown> state = new SimpleObjectProperty<>(Shown.NOTHING);
    final LogBuffer buffer;
    private final ViewContext context;
    private final Records records;
    private final Texts texts;
    private @Nullable Row row;
    private Records.@Nullable Tail tail;
    private long dueSecond;
    private int opening;
    private boolean reading;

    LogModel(ViewContext context) {
        this.context = context;
        records = context.backend().records();
        texts = context.texts();
        buffer = new LogBuffer(LogBuffer.MOST_LINES, count -> texts.get("logs.dropped", count));
        chosen.addListener((property, old, option) -> open(option));
        context.seconds().addListener((property, old, now) -> readIfDue());
        paused.addListener((property, old, now) -> {
            state.set(now ? Shown.marked(Mark.PAUSED, texts.get("logs.paused")) : Shown.NOTHING);
            readIfDue();
        });
    }

    /**
     * Shows a row's log. For the row that is already shown it only takes the newer state, because a job that starts
     * gains a log.
     */
    void show(Row next) {
        if (row == null || !row.key().equals(next.key())) {
            close();
            paused.set(false);
            state.set(Shown.marked(Mark.WAITING, texts.get("detail.record.loading")));
        }
        row = next;
        readIfDue();
    }

    void close() {
        row = null;
        chosen.set(null);
        options.clear();
        opening++;
        dueSecond = 0;
    }

    void save() {
        Log option = chosen.get();
        if (option == null || row == null) {
            return;
        }
        String name =
                (context.backend().demo() ? "DEMO-" : "") + row.name().replaceAll("[^\\p{L}\\p{N}._-]", "_") + ".log";
        context.files()
                .saveAs(name)
                .ifPresent(file -> context.background().call(() -> save(option, file), context.notices()));
    }

    private Shown save(Log option, Path file) {
        try {
            records.save(option, file);
            return Shown.marked(Mark.DONE, texts.get("logs.saved", file.toString()));
        } catch (SourceException e) {
            return Shown.marked(Mark.BAD, texts.get("logs.notSaved", e.reason()));
        }
    }

    private void open(@Nullable Log option) {
        Records.Tail old = tail;
        if (old != null) {
            context.background().block(old::close);
        }
        tail = option == null ? null : records.tail(option, texts);
        buffer.clear();
        opening++;
        dueSecond = 0;
        if (option != null) {
            paused.set(false);
            readIfDue();
        }
    }

    /** One call at a time, so that holding an arrow key does not open the log of every row that it passes. */
    private void readIfDue() {
        Row wanted = row;
        Records.Tail current = tail;
        if (wanted == null || reading || paused.get() || context.seconds().get() < dueSecond) {
            return;
        }
        if (current == null) {
            call(() -> records.logs(wanted), this::listed);
        } else {
            call(current::read, this::received);
        }
    }

    private <T> void call(Supplier<T> work, Consumer<T> then) {
        int asked = opening;
        reading = true;
        context.background().call(work, answer -> {
            reading = false;
            if (asked == opening) {
                then.accept(answer);
            }
            readIfDue();
        });
    }

    private void listed(Records.LogList listing) {
        dueSecond = context.seconds().get() + LIST_AGAIN.toSeconds();
        options.setAll(listing.logs());
        if (options.isEmpty()) {
            state.set(Shown.marked(
                    Mark.UNKNOWN, listing.failures().stream().map(texts::get).collect(Collectors.joining("\n"))));
        } else {
            chosen.set(options.get(0));
        }
    }

    private void received(Records.LogPiece piece) {
        buffer.add(piece.whole(), piece.open());
        dueSecond = context.seconds().get() + (piece.rest().toMillis() + 999) / 1000;
        Message failure = piece.failure();
        if (failure != null) {
            state.set(Shown.marked(Mark.BAD, texts.get(failure)));
        } else if (!paused.get()) {
            state.set(buffer.lines.isEmpty() ? Shown.marked(Mark.WAITING, texts.get("logs.empty")) : Shown.NOTHING);
        }
    }
}
