package dev.pcmconsole.app.kit.ui;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.Link;
import dev.pcmconsole.services.text.Printable;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.css.PseudoClass;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** Draws a {@link Shown}: its mark or bar, its text or link, and its aside. One node is reused for many values. */
public final class ShownNode extends HBox {
    private static final double BAR_WIDTH = 84;
    private static final double LEAST_BAR_WIDTH = 28;
    private static final double TEXT_BESIDE_BAR = 102;
    private static final int UNBROKEN = 8;
    private static final int UNBROKEN_ASIDE = 24;
    private static final PseudoClass UNKNOWN = PseudoClass.getPseudoClass("unknown");
    private static final PseudoClass CODE = PseudoClass.getPseudoClass("code");

    private final MarkNode mark = new MarkNode();
    private final Region fill = Styled.as(new Region(), "fill");
    private final StackPane bar = Styled.as(new StackPane(fill), "bar");
    private final Label label = Styled.as(new Label(), "value");
    private final Label aside = Styled.as(new Label(), "aside");
    private final DoubleProperty ratio = new SimpleDoubleProperty();
    private final @Nullable Consumer<Link> follower;
    private @Nullable Hyperlink link;
    private Shown shown = Shown.NOTHING;

    /** With no follower, links are drawn as text. */
    public ShownNode(@Nullable Consumer<Link> follower) {
        this.follower = follower;
        getStyleClass().add("shown");
        bar.prefWidthProperty().bind(widthProperty().map(width -> barWidth(width.doubleValue())));
        bar.setMinWidth(USE_PREF_SIZE);
        fill.maxWidthProperty().bind(bar.prefWidthProperty().multiply(ratio));
        label.setMinWidth(0);
        aside.setMinWidth(0);

        apply();
    }

    public static ShownNode of(Shown shown) {
        ShownNode node = new ShownNode(null);
        node.set(shown);
        return node;
    }

    /** Bars of one column share a width, and give way before the figures do. */
    public static double barWidth(double room) {
        return Math.max(LEAST_BAR_WIDTH, Math.min(BAR_WIDTH, room - TEXT_BESIDE_BAR));
    }

    public Shown get() {
        return shown;
    }

    /** Lets long text run over several lines. */
    public ShownNode wrapping() {
        label.setWrapText(true);
        // Here the figures keep their whole width, so the bar shrinks further when they are long.
        bar.setMinWidth(0);
        fill.maxWidthProperty().bind(bar.widthProperty().multiply(ratio));
        return this;
    }

    public void set(Shown next) {
        if (!next.equals(shown)) {
            if (next.mark() != shown.mark()) {
                MarkNode.change(this, shown.mark(), next.mark());
                mark.set(next.mark());
            }
            shown = next;
            apply();
        }
    }

    @Override
    protected void layoutChildren() {
        super.layoutChildren();
        // The aside yields its room before the value loses any.
        double lack = Math.min(Math.ceil(label.prefWidth(-1)) - label.getWidth(), aside.getWidth());
        if (lack > 0 && !label.isWrapText() && label.isVisible() && aside.isVisible()) {
            label.resize(label.getWidth() + lack, label.getHeight());
            aside.resizeRelocate(
                    aside.getLayoutX() + lack, aside.getLayoutY(), aside.getWidth() - lack, aside.getHeight());
        }
    }

    private void apply() {
        boolean linked = follower != null && shown.link() != null;
        String text = label.isWrapText()
                ? shown.text().lines().map(Printable::line).collect(Collectors.joining("\n"))
                : Printable.line(shown.text());
        if (linked && link == null) {
            link = newLink();
        }
        if (link != null) {
            link.setText(text);
            link.setWrapText(label.isWrapText());
        }
        label.setText(text);
        // A figure must not break between its digits.
        label.setMinWidth(label.isWrapText() && (shown.hasBar() || text.length() <= UNBROKEN) ? USE_PREF_SIZE : 0);
        if (label.isWrapText()) {
            // A long remark that stands alone would otherwise be drawn over its neighbour.
            aside.setWrapText(text.isEmpty() && shown.aside().length() > UNBROKEN_ASIDE);
            aside.setMinWidth(aside.isWrapText() ? 0 : USE_PREF_SIZE);
        }
        aside.setText(Printable.line(shown.aside()));

        ratio.set(shown.hasBar() ? shown.ratio() : 0);
        showPart(mark, shown.mark() != null);
        showPart(bar, shown.hasBar());
        showPart(label, !linked && !text.isEmpty());
        if (link != null) {
            showPart(link, linked);
        }
        showPart(aside, !shown.aside().isEmpty());
        pseudoClassStateChanged(UNKNOWN, shown.unknown());
        pseudoClassStateChanged(CODE, shown.code());
    }

    /** A part joins the scene only when it is first needed, since styling is most of what a node costs. */
    private void showPart(Region part, boolean wanted) {
        Styled.show(part, wanted);
        if (wanted && part.getParent() == null) {
            long before = Stream.of(mark, bar, label, link, aside)
                    .takeWhile(other -> other != part)
                    .filter(other -> other != null && other.getParent() != null)
                    .count();
            getChildren().add((int) before, part);
        }
    }

    private Hyperlink newLink() {
        Hyperlink made = new Hyperlink();
        made.setMinWidth(0);
        made.setMnemonicParsing(false);
        made.setOnAction(event -> requireNonNull(follower).accept(requireNonNull(shown.link())));

        return made;
    }
}
