package dev.pcmconsole.app.view.reservations;

import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Pressable;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ShownNode;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.site.Reservation;
import dev.pcmconsole.services.text.Printable;
import dev.pcmconsole.services.text.Texts;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** The coming days, with a line for each reservation, site by site. It spans one to three weeks. */
final class Timeline extends VBox {
    private static final int LEAST_DAYS = 7;
    private static final int MOST_DAYS = 21;
    private static final int MOST_LINES = 100;
    private static final double LINE_HEIGHT = 28;
    private static final double LINES_IN_SIGHT = 9.5;
    private static final double SITE_WIDTH = 150;
    private static final double NAME_WIDTH = 190;
    private static final double LEAST_BAR = 5;
    private static final double DAY_LABEL_WIDTH = 52;
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("MM-dd", Locale.ROOT);

    private final Texts texts;
    private final Clock clock;
    private final Consumer<String> choose;
    private final Label beyond = Styled.label("", "muted");
    private final List<Label> days = new ArrayList<>();
    private final List<Region> midnights = new ArrayList<>();
    private final List<Line> lines = new ArrayList<>();
    private final Region now = Styled.as(new Region(), "now");
    private final Pane grid = new Grid();
    private final ScrollPane scroll = Styled.scrolling(grid);
    private LocalDate today;

    Timeline(Texts texts, Clock clock, Consumer<String> choose) {
        this.texts = texts;
        this.clock = clock;
        this.choose = choose;
        today = LocalDate.now(clock);
        getStyleClass().addAll("panel", "timeline");
        grid.getChildren().add(now);
        getChildren()
                .addAll(
                        Styled.as(
                                new HBox(
                                        Styled.label(texts.get("reservation.timeline"), "heading"),
                                        Styled.spacer(),
                                        beyond),
                                "panel-header"),
                        scroll);
        setMinHeight(USE_PREF_SIZE);
        Styled.show(this, false);
    }

    void show(List<Reservation> all, Freshness freshness) {
        today = LocalDate.now(clock);
        List<Reservation> coming =
                all.stream().filter(row -> !row.endedBy(clock.instant())).toList();
        List<Reservation> shown = coming.stream()
                .filter(row -> row.start().isBefore(midnight(MOST_DAYS)))
                .sorted(Comparator.comparing(Reservation::start))
                .limit(MOST_LINES)
                .sorted(Comparator.comparing(
                                (Reservation row) -> row.participant().name(), Names::compare)
                        .thenComparing(row -> row.participant().key()))
                .toList();
        long lastStart = shown.stream()
                .mapToLong(row -> ChronoUnit.DAYS.between(today, LocalDate.ofInstant(row.start(), clock.getZone())))
                .max()
                .orElse(0);
        int span = (int) Math.min(MOST_DAYS, Math.max(LEAST_DAYS, lastStart + 3));
        Styled.resize(grid, days, span, () -> Styled.label("", "muted"));
        Styled.resize(grid, midnights, span, () -> Styled.as(new Region(), "midnight"));
        Styled.resize(grid, lines, shown.size(), Line::new);
        for (int i = 0; i < span; i++) {
            days.get(i).setText(DAY.format(today.plusDays(i)));
        }
        for (int i = 0; i < shown.size(); i++) {
            Reservation row = shown.get(i);
            boolean first = i == 0 || !shown.get(i - 1).participant().equals(row.participant());
            lines.get(i).set(row, first, freshness.isStale(row));
        }
        int left = coming.size() - shown.size();
        beyond.setText(left == 0 ? "" : texts.get("reservation.later", left));
        grid.setPrefHeight((shown.size() + 1) * LINE_HEIGHT);
        scroll.setPrefViewportHeight(Math.min(LINES_IN_SIGHT, shown.size() + 1) * LINE_HEIGHT);
        grid.requestLayout();
        Styled.show(this, !coming.isEmpty());
    }

    private Instant midnight(int day) {
        return today.plusDays(day).atStartOfDay(clock.getZone()).toInstant();
    }

    /** Where a moment lies, held within the days that are shown. */
    private double x(Instant time) {
        double part = (double) Duration.between(midnight(0), time).toSeconds()
                / Duration.between(midnight(0), midnight(days.size())).toSeconds();
        double left = SITE_WIDTH + NAME_WIDTH;
        return Math.round(left + Math.max(0, Math.min(1, part)) * (grid.getWidth() - left - LEAST_BAR));
    }

    private final class Grid extends Pane {
        @Override
        protected void layoutChildren() {
            double height = (lines.size() + 1) * LINE_HEIGHT;
            int step = (int) Math.ceil(DAY_LABEL_WIDTH / Math.max(1, x(midnight(1)) - x(midnight(0))));
            for (int i = 0; i < days.size(); i++) {
                double left = x(midnight(i));
                midnights.get(i).resizeRelocate(left, 0, 1, height);
                days.get(i).resizeRelocate(left + 5, 0, DAY_LABEL_WIDTH, LINE_HEIGHT);
                days.get(i).setVisible(i % step == 0 && left + DAY_LABEL_WIDTH <= getWidth());
            }
            now.resizeRelocate(x(clock.instant()), LINE_HEIGHT, 2, height - LINE_HEIGHT);
            for (int i = 0; i < lines.size(); i++) {
                lines.get(i).resizeRelocate(0, (i + 1) * LINE_HEIGHT, getWidth(), LINE_HEIGHT);
                lines.get(i).place();
            }
        }
    }

    private final class Line extends Region {
        private final Label site = Styled.label("");
        private final ShownNode name = new ShownNode(null);
        private final Region bar = Styled.as(new Region(), "span");
        private String key = "";
        private Instant start = Instant.EPOCH;
        private Instant end = Instant.EPOCH;

        Line() {
            getStyleClass().add("reserved");
            getChildren().addAll(site, name, bar);
            setViewOrder(-1);
            Pressable.make(this, () -> choose.accept(key));
        }

        void set(Reservation row, boolean firstOfSite, boolean stale) {
            key = row.key();
            start = row.start();
            end = row.end() == null ? midnight(MOST_DAYS) : row.end();
            site.setText(firstOfSite ? Printable.line(row.participant().name()) : "");
            name.set(row.maintenance() ? Shown.marked(Mark.WARNING, row.name()) : Shown.text(row.name()));
            bar.pseudoClassStateChanged(PseudoClass.getPseudoClass("maintenance"), row.maintenance());
            pseudoClassStateChanged(PseudoClass.getPseudoClass("stale"), stale);
            setAccessibleText(String.join(
                    ", ",
                    row.participant().name(),
                    row.name(),
                    texts.formats().time(row.start()),
                    texts.formats().time(row.end())));
        }

        void place() {
            site.resizeRelocate(0, 0, SITE_WIDTH - 10, LINE_HEIGHT);
            name.resizeRelocate(SITE_WIDTH, 0, NAME_WIDTH - 10, LINE_HEIGHT);
            bar.resizeRelocate(x(start), 7, Math.max(LEAST_BAR, x(end) - x(start)), LINE_HEIGHT - 14);
        }

        @Override
        protected void layoutChildren() {
            place();
        }
    }
}
