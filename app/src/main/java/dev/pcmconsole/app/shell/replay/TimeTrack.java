package dev.pcmconsole.app.shell.replay;

import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.Severity;
import dev.pcmconsole.model.event.JournalExtent;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.services.backend.Replay;
import dev.pcmconsole.services.text.Printable;
import dev.pcmconsole.services.text.Texts;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.AccessibleRole;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.scene.shape.SVGPath;
import org.jspecify.annotations.Nullable;

/** The journal from its start to now, as a strip to drag on. What was not recorded is hatched. */
final class TimeTrack extends Region {
    private static final double STRIP = 10;
    private static final double HANDLE = 4;
    private static final Duration KEY_STEP = Duration.ofMinutes(1);
    private static final Duration PAGE_STEP = Duration.ofHours(1);

    private final ReplayModel model;
    private final Texts texts;
    private final SVGPath hatch = Styled.as(new SVGPath(), "unrecorded");
    private final SVGPath recorded = Styled.as(new SVGPath(), "recorded");
    private final SVGPath failing = Styled.as(new SVGPath(), "failing");
    private final SVGPath warnings = Styled.as(new SVGPath(), "warning-marks");
    private final SVGPath criticals = Styled.as(new SVGPath(), "critical-marks");
    private final Region handle = Styled.as(new Region(), "handle");
    private final Tooltip tip = new Tooltip();
    /** It ends when the journal was last looked at, and stands still during a drag. */
    private Span span;

    private @Nullable Instant dragged;

    TimeTrack(ReplayModel model, Texts texts) {
        this.model = model;
        this.texts = texts;
        span = spanOf(model.extent.get());
        getStyleClass().add("time-track");
        setFocusTraversable(true);
        setAccessibleRole(AccessibleRole.SLIDER);
        setAccessibleText(texts.get("replay.track"));
        getChildren().addAll(hatch, recorded, failing, warnings, criticals, handle);
        getChildren().forEach(part -> part.setManaged(false));
        Tooltip.install(this, tip);
        model.extent.addListener((property, old, now) -> {
            if (dragged == null) {
                span = spanOf(now);
                requestLayout();
            }
        });
        model.shown.addListener((property, old, now) -> placeHandle());
        setOnMousePressed(this::drag);
        setOnMouseDragged(this::drag);
        setOnMouseReleased(event -> {
            dragged = null;
            placeHandle();
        });
        setOnMouseMoved(event -> tip.setText(wordsAt(event.getX())));
        setOnKeyPressed(this::press);
    }

    @Override
    protected void layoutChildren() {
        JournalExtent extent = model.extent.get();
        double top = (getHeight() - STRIP) / 2;
        hatch.setContent(hatching(top));
        recorded.setContent(bars(extent.recorded(), top, STRIP));
        failing.setContent(bars(extent.failing(), top + STRIP - 3, 3));
        // A shape as well as a colour tells the two apart.
        warnings.setContent(marks(Severity.WARNING, "h2v6h-2z", top - 2));
        criticals.setContent(marks(Severity.CRITICAL, "m-3 0h8l-4 9z", top - 4));
        placeHandle();
    }

    /** Drawn as strokes, since the software renderer gives a repeating gradient uneven bands. */
    private String hatching(double top) {
        int strokes = (int) Math.max(0, (getWidth() - STRIP) / 6);
        return "M0 " + (top + STRIP)
                + ("l" + STRIP + " -" + STRIP + "h1.5l-" + STRIP + " " + STRIP + "zm6 0").repeat(strokes);
    }

    private void placeHandle() {
        Instant time = dragged != null
                ? dragged
                : model.shown.get().map(Replay.Recalled::time).orElse(span.to());
        handle.resizeRelocate(Math.min(xOf(time), getWidth() - HANDLE), 2, HANDLE, getHeight() - 4);
    }

    private void drag(MouseEvent event) {
        if (event.getButton() == MouseButton.PRIMARY) {
            requestFocus();
            dragged = timeAt(event.getX());
            model.showNear(dragged);
            placeHandle();
        }
    }

    private void press(KeyEvent key) {
        switch (key.getCode()) {
            case LEFT -> model.move(KEY_STEP.negated());
            case RIGHT -> model.move(KEY_STEP);
            case PAGE_UP -> model.move(PAGE_STEP.negated());
            case PAGE_DOWN -> model.move(PAGE_STEP);
            case HOME -> model.showNear(span.from());
            case END -> model.returnToPresent();
            case SPACE -> model.togglePlaying();
            default -> {
                return;
            }
        }
        key.consume();
    }

    /** The time under the pointer, and the trouble that is marked there. */
    private String wordsAt(double x) {
        return Stream.concat(
                        Stream.of(texts.formats().fullTime(timeAt(x))),
                        model.extent.get().marks().stream()
                                .filter(mark -> Math.abs(xOf(mark.time()) - x) <= HANDLE)
                                .limit(5)
                                .map(mark -> Printable.line(
                                        mark.kind() == RowKind.ALERTS
                                                ? texts.get(mark.message())
                                                : texts.get("alerts.line", mark.name(), mark.message()))))
                .collect(Collectors.joining("\n"));
    }

    private String bars(List<Span> spans, double top, double height) {
        return spans.stream()
                .map(one -> {
                    int from = (int) xOf(one.from());
                    int width = Math.max(1, (int) Math.ceil(xOf(one.to())) - from);
                    return "M" + from + " " + top + "h" + width + "v" + height + "h-" + width + "z";
                })
                .distinct()
                .collect(Collectors.joining());
    }

    private String marks(Severity severity, String shape, double top) {
        return model.extent.get().marks().stream()
                .filter(mark -> mark.severity() == severity)
                .map(mark -> "M" + (int) xOf(mark.time()) + " " + top + shape)
                .distinct()
                .collect(Collectors.joining());
    }

    private double xOf(Instant time) {
        double share = (double) Duration.between(span.from(), time).toMillis()
                / Math.max(1, span.length().toMillis());
        return getWidth() * Math.max(0, Math.min(1, share));
    }

    private Instant timeAt(double x) {
        double share = Math.max(0, Math.min(1, x / Math.max(1, getWidth())));
        return span.from()
                .plusMillis(Math.round(span.length().toMillis() * share))
                .truncatedTo(ChronoUnit.SECONDS);
    }

    /** While recording goes on, the last few seconds are not yet written, and are no gap. */
    private Span spanOf(JournalExtent extent) {
        Instant now = model.now();
        if (extent.recorded().isEmpty()) {
            return new Span(now, now);
        }
        Instant last = extent.recorded().get(extent.recorded().size() - 1).to();
        return new Span(extent.recorded().get(0).from(), last.plusSeconds(10).isAfter(now) ? last : now);
    }
}
