package dev.pcmconsole.model.alert;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Decides which of the wall's boards is shown. */
public final class Rotation {
    /** Alerts that fire this soon after the wall opens were there before, and do not turn it. */
    private static final Duration SETTLING = Duration.ofSeconds(30);

    private final List<Board> boards;
    private final Duration period;
    private final Instant opened;
    private Set<String> critical = Set.of();
    private int index;
    private Instant shown;
    private boolean paused;

    public Rotation(List<Board> boards, Duration period, Instant now) {
        this.boards = List.copyOf(boards);
        this.period = period;
        opened = now;
        shown = now;
    }

    public List<Board> boards() {
        return boards;
    }

    public Board current() {
        return boards.get(index);
    }

    public boolean paused() {
        return paused;
    }

    public void togglePause(Instant now) {
        paused = !paused;
        shown = now;
    }

    /** Moves on when the time is up, past any board that has nothing to show. */
    public void tick(Instant now, Predicate<Board> filled) {
        if (!paused && Duration.between(shown, now).abs().compareTo(period) >= 0) {
            int steps = IntStream.rangeClosed(1, boards.size())
                    .filter(step -> filled.test(boards.get((index + step) % boards.size())))
                    .findFirst()
                    .orElse(0);
            step(steps, now);
        }
    }

    public void step(int by, Instant now) {
        index = Math.floorMod(index + by, boards.size());
        shown = now;
    }

    /**
     * A new critical alert that nobody has handled turns the wall to its board, or to the federation's if its own is
     * not shown.
     */
    public void see(List<Alert> alerts, Instant now) {
        List<Alert> grave = alerts.stream()
                .filter(alert -> alert.state() == AlertState.FIRING && alert.severity() == Severity.CRITICAL)
                .toList();
        grave.stream()
                .filter(alert -> !critical.contains(alert.id()) && !alert.quiet() && now.isAfter(opened.plus(SETTLING)))
                .flatMap(alert -> Stream.of(alert.finding().board(), Board.FEDERATION))
                .filter(boards::contains)
                .findFirst()
                .ifPresent(board -> step(boards.indexOf(board) - index, now));
        critical = grave.stream().map(Alert::id).collect(Collectors.toSet());
    }
}
