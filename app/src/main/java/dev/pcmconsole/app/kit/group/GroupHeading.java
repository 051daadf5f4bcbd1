package dev.pcmconsole.app.kit.group;

import dev.pcmconsole.app.kit.ui.ShownNode;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.geometry.HPos;
import javafx.geometry.VPos;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * Draws a group's heading across its whole line, so that its totals do not depend on which columns have room. Each total
 * has the same place in every heading, and the last ones are left out of a narrow table.
 */
public final class GroupHeading extends Region {
    private static final PseudoClass ZERO = PseudoClass.getPseudoClass("zero");
    private static final double TITLE_START = 26;
    private static final double LEAST_TITLE_WIDTH = 170;
    private static final double MOST_TITLE_WIDTH = 340;
    private static final double FIGURE_WIDTH = 58;
    private static final double WIDE_FIGURE_WIDTH = 84;
    private static final double GAP = 6;

    private final Texts texts;
    private final FontIcon arrow = new FontIcon();
    private final ShownNode title = new ShownNode(null);
    private final List<Label> labels = new ArrayList<>();
    private final List<Label> figures = new ArrayList<>();
    private List<Sum> sums = List.of();

    public GroupHeading(Texts texts) {
        this.texts = texts;
        getStyleClass().add("group-heading");
        getChildren().addAll(arrow, title);
        title.setMinWidth(0);
        setManaged(false);
    }

    /** Returns the same as one line, for a screen reader. */
    public String show(Group group) {
        arrow.setIconCode(group.open() ? Feather.CHEVRON_DOWN : Feather.CHEVRON_RIGHT);
        String stale = group.stale() == 0 ? "" : texts.get("table.group.stale", group.stale());
        title.set(group.title()
                .withAside(Stream.of(group.title().aside(), stale)
                        .filter(part -> !part.isEmpty())
                        .collect(Collectors.joining(" · "))));
        sums = group.sums();
        while (labels.size() < sums.size()) {
            Label label = Styled.label(sums.get(labels.size()).label(), "muted");
            Label figure = Styled.label("", "sum");
            labels.add(label);
            figures.add(figure);
            getChildren().addAll(label, figure);
        }
        StringBuilder spoken = new StringBuilder(title.get().asText());
        for (int i = 0; i < sums.size(); i++) {
            String figure = sums.get(i).text(texts.formats());
            figures.get(i).setText(figure);
            figures.get(i).pseudoClassStateChanged(ZERO, sums.get(i).known() == 0);
            spoken.append(", ").append(sums.get(i).label()).append(' ').append(figure);
        }
        return spoken.toString();
    }

    @Override
    protected void layoutChildren() {
        double room = getWidth() - TITLE_START;
        int fitting = 0;
        while (fitting < sums.size() && room - widthOf(fitting) >= LEAST_TITLE_WIDTH) {
            room -= widthOf(fitting++);
        }
        double titleWidth = Math.min(room, MOST_TITLE_WIDTH);
        layoutInArea(arrow, 0, 0, TITLE_START, getHeight(), 0, HPos.CENTER, VPos.CENTER);
        title.resizeRelocate(TITLE_START, 0, titleWidth - GAP, getHeight());
        double x = TITLE_START + titleWidth;
        for (int i = 0; i < sums.size(); i++) {
            double labelWidth = Math.ceil(labels.get(i).prefWidth(-1));
            labels.get(i).setVisible(i < fitting);
            figures.get(i).setVisible(i < fitting);
            labels.get(i).resizeRelocate(x, 0, labelWidth, getHeight());
            figures.get(i).resizeRelocate(x + labelWidth + GAP, 0, widthOf(i) - labelWidth - GAP, getHeight());
            x += widthOf(i);
        }
    }

    private double widthOf(int total) {
        return Math.ceil(labels.get(total).prefWidth(-1))
                + GAP
                + (sums.get(total).unit() == Unit.COUNT ? FIGURE_WIDTH : WIDE_FIGURE_WIDTH);
    }
}
