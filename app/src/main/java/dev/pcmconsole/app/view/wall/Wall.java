package dev.pcmconsole.app.view.wall;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.app.kit.quotas.ReservationLines;
import dev.pcmconsole.app.kit.ui.Background;
import dev.pcmconsole.app.kit.ui.LatestJob;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.alert.Board;
import dev.pcmconsole.model.alert.Rotation;
import dev.pcmconsole.model.alert.WallPlan;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.insight.Pulse;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.text.Texts;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.transform.Scale;
import org.jspecify.annotations.Nullable;

/**
 * The rotating boards, drawn on a sheet of 960 by 540 that is scaled to the room there is. It has no control that
 * could write or open a dialog, and it subscribes to nothing: each tick takes the newest fleet.
 */
public final class Wall extends Region {
    private static final double WIDTH = 960;
    private static final double HEIGHT = 540;

    private final Backend backend;
    private final Rotation rotation;
    private final WallHeader header;
    private final ReservationLines reservations;
    private final Map<Board, BoardView> boards = new EnumMap<>(Board.class);
    private final VBox sheet = Styled.as(new VBox(), "wall-sheet");
    private final Scale zoom = new Scale();
    private final LatestJob<Runnable> latest;
    private @Nullable Fleet taken;
    private @Nullable Board asked;
    private Fleet scoped;

    public Wall(Backend backend, Texts texts, List<Board> order, Background background) {
        this.backend = backend;

        scoped = Fleet.empty(backend.clock().instant());
        rotation = new Rotation(order, plan().period(), backend.clock().instant());
        header = new WallHeader(order, backend.demo(), texts);
        reservations = new ReservationLines(texts);
        latest = new LatestJob<>(background, Runnable::run);
        order.forEach(board -> boards.put(
                board,
                switch (board) {
                    case FEDERATION -> new FederationBoard(backend.past(), texts);
                    case GPUS -> new GpuBoard(texts);
                    case QUEUES -> new QueuesBoard(texts);
                    case SERVING -> new ServingBoard(texts);
                    case NODES -> new NodesBoard(texts);
                }));
        boards.values().forEach(board -> board.setVisible(false));
        sheet.getChildren()
                .addAll(
                        header,
                        Styled.grow(Styled.as(new StackPane(boards.values().toArray(BoardView[]::new)), "boards")));
        sheet.getTransforms().add(zoom);
        sheet.setManaged(false);
        sheet.setMouseTransparent(true);
        getStyleClass().add("wall");
        getChildren().add(sheet);
        setMinSize(0, 0);
        // A preview that is out of sight must not keep its fleet.
        sceneProperty().addListener((property, old, now) -> {
            if (now == null) {
                taken = null;
                latest.submit(() ->
                        prepare(rotation.current(), Fleet.empty(backend.clock().instant())));
            } else {
                tick();
            }
        });
        tick();
    }

    /** To be called once a second. */
    public void tick() {
        Instant now = backend.clock().instant();
        Fleet fleet = backend.fleets().latest();
        Pulse pulse = backend.fleets().pulse(fleet);
        rotation.tick(now, this::filled);
        header.tick(
                now,
                pulse,
                rotation.paused(),
                fleet.alertCheck().failure(),
                backend.alerts().problems());
        sheet.pseudoClassStateChanged(PseudoClass.getPseudoClass("old"), pulse.state() == Pulse.State.OLD);
        Board board = rotation.current();
        if (board != asked
                || taken == null
                || !taken.time().equals(fleet.time())
                || !taken.alertCheck().equals(fleet.alertCheck())
                || !taken.alerts().equals(fleet.alerts())) {
            taken = fleet;
            asked = board;
            latest.submit(() -> prepare(board, fleet));
        }
    }

    /** Space pauses, and the arrows turn the boards. Returns whether the key was one of these. */
    public boolean press(KeyCode key) {
        Instant now = backend.clock().instant();
        switch (key) {
            case SPACE, P -> rotation.togglePause(now);
            case RIGHT, PAGE_DOWN -> rotation.step(1, now);
            case LEFT, PAGE_UP -> rotation.step(-1, now);
            default -> {
                return false;
            }
        }
        tick();
        return true;
    }

    /** Does nothing for a board that this wall does not have. */
    void turnTo(Board board) {
        List<Board> order = rotation.boards();
        if (order.contains(board)) {
            rotation.step(
                    order.indexOf(board) - order.indexOf(rotation.current()),
                    backend.clock().instant());
            tick();
        }
    }

    @Override
    protected void layoutChildren() {
        double factor = Math.max(0.1, Math.min(getWidth() / WIDTH, getHeight() / HEIGHT));
        zoom.setX(factor);
        zoom.setY(factor);
        sheet.resize(getWidth() / factor, getHeight() / factor);
    }

    /** A board comes to the front only with its content, in one step, so that nothing flashes. */
    private Runnable prepare(Board board, Fleet whole) {
        WallPlan plan = plan();
        ScopedFleet fleet = ScopedFleet.of(whole, plan.scopeIn(whole));
        Runnable content =
                requireNonNull(boards.get(board)).prepare(fleet, backend.past().recent());
        Optional<Shown> maintenance =
                reservations.announcement(fleet, backend.clock().instant());
        return () -> {
            content.run();
            header.announce(maintenance);
            boards.forEach((other, view) -> view.setVisible(other == board));
            header.showBoard(
                    board,
                    Stream.of(plan.participant(), plan.tenant())
                            .filter(Objects::nonNull)
                            .collect(Collectors.joining(" · ")));
            scoped = fleet.scoped();
            rotation.see(scoped.alerts(), backend.clock().instant());
            if (rotation.current() != asked) {
                tick();
            }
        };
    }

    private boolean filled(Board board) {
        return switch (board) {
            case FEDERATION -> true;
            case GPUS ->
                !scoped.gpus().isEmpty() || scoped.participants().stream().anyMatch(row -> row.unmeasuredGpus() > 0);
            case QUEUES -> !scoped.queues().isEmpty() || !scoped.tasks().isEmpty();
            case SERVING -> !scoped.serving().isEmpty();
            case NODES -> !scoped.nodes().isEmpty();
        };
    }

    private WallPlan plan() {
        return backend.config().operations().wall();
    }
}
