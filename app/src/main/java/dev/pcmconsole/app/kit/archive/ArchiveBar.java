package dev.pcmconsole.app.kit.archive;

import dev.pcmconsole.app.kit.ui.AskedMoment;
import dev.pcmconsole.app.kit.ui.Caveats;
import dev.pcmconsole.app.kit.ui.LatestJob;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.event.Moments;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.services.backend.Archive;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Runs one reading of the archive at a time. It shows the progress, a stop, and what the result lacks. */
public final class ArchiveBar<T> extends VBox {
    private static final int MOST_LINES = 4;

    /** The reading itself, which runs off the FX thread. */
    public interface Reader<T> {
        Archive.Retrieved<T> read(Archive.Follower<T> follower);
    }

    /** The reading of a period. */
    public interface PeriodReader<T> {
        Archive.Retrieved<T> read(Span period, Archive.Follower<T> follower);
    }

    private final ViewContext context;
    private final Texts texts;
    private final AskedMoment moment;
    private final T none;
    private final Consumer<T> receiver;
    private final Label title = Styled.label("", "muted");
    private final ProgressBar progress = new ProgressBar();
    private final Hyperlink button = Styled.rigid(new Hyperlink());
    private final HBox line = Styled.as(new HBox(title, progress, button), "archive-line");
    private final Caveats caveats = new Caveats();
    private @Nullable Run run;
    private @Nullable Runnable again;

    /** {@code receiver} gets all that has been read, each time that there is more, and {@code none} after a jump in time. */
    public ArchiveBar(ViewContext context, T none, Consumer<T> receiver) {
        moment = new AskedMoment(context.backend());
        this.none = none;
        this.context = context;
        this.receiver = receiver;
        texts = context.texts();
        progress.getStyleClass().add("small");
        getStyleClass().add("archive-bar");
        getChildren().addAll(line, caveats);
        setMinHeight(USE_PREF_SIZE);
        clear();
    }

    /** Reads the period as it was typed, or says why it cannot. {@code words} names it by its two ends. */
    public void read(String typed, Function<Span, String> words, PeriodReader<T> reader) {
        Optional<Span> period = Moments.period(typed, context.backend().clock());
        Optional<Message> refusal = Archive.refusal(period);
        if (refusal.isPresent()) {
            begin(() -> read(typed, words, reader));
            caveats.show(texts.get(refusal.get()), List.of());
            Styled.show(this, true);
        } else {
            Span span = period.orElseThrow();
            start(words.apply(span), follower -> reader.read(span, follower), () -> read(typed, words, reader));
        }
    }

    public void read(String words, Reader<T> reader) {
        start(words, reader, () -> read(words, reader));
    }

    /** To be called with each fleet. It reads again if the window shows another moment, once the running reading has ended. */
    public void followMoment() {
        Runnable repeat = again;
        if (repeat == null || !moment.changed()) {
            return;
        }
        boolean jumped = moment.jumped();
        if (!busy()) {
            repeat.run();
        } else if (jumped && run != null) {
            run.wanted = false;
            run.outdated = true;
            caveats.show("", List.of());
        }
        if (jumped || run == null) {
            receiver.accept(none);
        }
    }

    public boolean busy() {
        return run != null && !run.ended;
    }

    /** Gives up any reading, and takes no room. */
    public void clear() {
        Optional.ofNullable(run).ifPresent(last -> last.wanted = false);
        run = null;
        again = null;
        Styled.show(line, false);
        Styled.show(this, false);
    }

    /** The problems, and then the notes. */
    static List<Shown> lines(Archive.Retrieved<?> result, Texts texts) {
        return Stream.concat(
                        result.problems().stream().map(problem -> Shown.marked(Mark.WARNING, texts.get(problem))),
                        result.notes().stream().map(note -> Shown.marked(Mark.UNKNOWN, texts.get(note))))
                .toList();
    }

    private void begin(Runnable repeat) {
        clear();
        again = repeat;
        moment.mark();
    }

    private void start(String words, Reader<T> reader, Runnable repeat) {
        begin(repeat);
        Run next = new Run(repeat);
        run = next;
        title.setText(words);
        // One that only waits is animated, which costs a software renderer the time that the rows need.
        progress.setProgress(0);
        caveats.show("", List.of());
        button.setText(texts.get("accounting.stop"));
        button.setDisable(false);
        button.setOnAction(event -> {
            next.wanted = false;
            button.setDisable(true);
        });
        Stream.of(this, line, progress).forEach(part -> Styled.show(part, true));
        context.background()
                .ask(
                        () -> reader.read(next),
                        result -> next.end(() -> next.show(result)),
                        reason -> next.end(() -> caveats.show(texts.get(reason), List.of())));
    }

    private final class Run implements Archive.Follower<T> {
        private final Runnable repeat;
        private final LatestJob<Archive.Retrieved<T>> updates = new LatestJob<>(context.background(), soFar -> {
            if (busy() && equals(run) && !this.outdated) {
                show(soFar);
            }
        });
        private volatile boolean wanted = true;
        private boolean ended;
        private boolean outdated;

        Run(Runnable repeat) {
            this.repeat = repeat;
        }

        @Override
        public void advanced(Supplier<Archive.Retrieved<T>> soFar) {
            updates.submit(soFar);
        }

        @Override
        public boolean wanted() {
            return wanted;
        }

        void show(Archive.Retrieved<T> result) {
            progress.setProgress(result.percent() / 100);
            List<Shown> lines = new ArrayList<>(lines(result, texts));
            if (lines.size() > MOST_LINES) {
                List<Shown> rest = lines.subList(MOST_LINES - 1, lines.size());
                Shown more = Shown.marked(Mark.UNKNOWN, texts.get("detail.more", rest.size()))
                        .withAside(rest.stream().map(Shown::text).collect(Collectors.joining(" ")));
                rest.clear();
                lines.add(more);
            }
            caveats.show("", lines);
            receiver.accept(result.content());
        }

        void end(Runnable last) {
            ended = true;
            if (equals(run) && outdated) {
                repeat.run();
            } else if (equals(run)) {
                Styled.show(progress, false);
                button.setText(texts.get("detail.record.again"));
                button.setDisable(false);
                button.setOnAction(event -> repeat.run());
                last.run();
                followMoment();
            }
        }
    }
}
