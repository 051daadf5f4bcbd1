package dev.pcmconsole.app.kit.ui;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.Link;
import dev.pcmconsole.services.text.Printable;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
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

/**
 * Draws a {@link Shown}: its mark or bar, its text or link, and its aside. One node is reused for many values. A part is
 * made when it is first needed, since most values need only one.
 */
public final class ShownNode extends HBox {
    private static final double BAR_WIDTH = 84;
    private static final double LEAST_BAR_WIDTH = 28;
    private static final double TEXT_BESIDE_BAR = 102;
    private static final int UNBROKEN = 8;
    private static final int UNBROKEN_ASIDE = 24;
    private static final PseudoClass UNKNOWN = PseudoClass.getPseudoClass("unknown");
    private static final PseudoClass CODE = PseudoClass.getPseudoClass("code");

    private final @Nullable Consumer<Link> follower;
    private @Nullable MarkNode mark;
    private @Nullable Bar bar;
    private @Nullable Label label;
    private @Nullable Hyperlink link;
    private @Nullable Label aside;
    private boolean wraps;
    private Shown shown = Shown.NOTHING;

    /** With no follower, links are drawn as text. */
    public ShownNode(@Nullable Consumer<Link> follower) {
        this.follower = follower;
        getStyleClass().add("shown");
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
        wraps = true;
        apply();
        return this;
    }

    public void set(Shown next) {
        if (!next.equals(shown)) {
            if (next.mark() != shown.mark()) {
                MarkNode.change(this, shown.mark(), next.mark());
            }
            shown = next;
            apply();
        }
    }

    @Override
    protected void layoutChildren() {
        super.layoutChildren();
        if (wraps || label == null || aside == null || !label.isVisible() || !aside.isVisible()) {
            return;
        }
        // The aside yields its room before the value loses any.
        double lack = Math.min(Math.ceil(label.prefWidth(-1)) - label.getWidth(), aside.getWidth());
        if (lack > 0) {
            label.resize(label.getWidth() + lack, label.getHeight());
            aside.resizeRelocate(
                    aside.getLayoutX() + lack, aside.getLayoutY(), aside.getWidth() - lack, aside.getHeight());
        }
    }

    private void apply() {
        boolean linked = follower != null && shown.link() != null;
        String text = wraps
                ? shown.text().lines().map(Printable::line).collect(Collectors.joining("\n"))
                : Printable.line(shown.text());
        mark = part(mark, shown.mark() != null, MarkNode::new, part -> part.set(shown.mark()));
        bar = part(bar, shown.hasBar(), Bar::new, Bar::update);
        label = part(label, !linked && !text.isEmpty(), () -> Styled.label("", "value"), part -> {
            part.setText(text);
            part.setWrapText(wraps);
            // A figure must not break between its digits.
            part.setMinWidth(wraps && (shown.hasBar() || text.length() <= UNBROKEN) ? USE_PREF_SIZE : 0);
        });
        link = part(link, linked, this::newLink, part -> {
            part.setText(text);
            part.setWrapText(wraps);
        });
        aside = part(aside, !shown.aside().isEmpty(), () -> Styled.label("", "aside"), part -> {
            part.setText(Printable.line(shown.aside()));
            // A long remark that stands alone would otherwise be drawn over its neighbour.
            part.setWrapText(wraps && text.isEmpty() && shown.aside().length() > UNBROKEN_ASIDE);
            part.setMinWidth(wraps && !part.isWrapText() ? USE_PREF_SIZE : 0);
        });
        List<Region> parts = Stream.<@Nullable Region>of(mark, bar, label, link, aside)
                .filter(Objects::nonNull)
                .toList();
        for (int i = 0; i < parts.size(); i++) {
            if (parts.get(i).getParent() == null) {
                getChildren().add(i, parts.get(i));
            }
        }
        pseudoClassStateChanged(UNKNOWN, shown.unknown());
        pseudoClassStateChanged(CODE, shown.code());
    }

    /** Fills a part that is wanted, and makes it first if there is none. It hides one that is not. */
    private static <N extends Region> @Nullable N part(
            @Nullable N made, boolean wanted, Supplier<N> maker, Consumer<N> fill) {
        N part = made == null && wanted ? maker.get() : made;
        if (part != null) {
            Styled.show(part, wanted);
            if (wanted) {
                fill.accept(part);
            }
        }
        return part;
    }

    private Hyperlink newLink() {
        Hyperlink made = new Hyperlink();
        made.setMinWidth(0);
        made.setMnemonicParsing(false);
        made.setOnAction(event -> requireNonNull(follower).accept(requireNonNull(shown.link())));
        return made;
    }

    private final class Bar extends StackPane {
        private final DoubleProperty ratio = new SimpleDoubleProperty();

        Bar() {
            Region fill = Styled.as(new Region(), "fill");
            getStyleClass().add("bar");
            getChildren().add(fill);
            prefWidthProperty().bind(ShownNode.this.widthProperty().map(width -> barWidth(width.doubleValue())));
            fill.maxWidthProperty().bind(widthProperty().multiply(ratio));
        }

        void update() {
            ratio.set(shown.ratio());
            // Where text wraps, the figures keep their whole width, so the bar shrinks further when they are long.
            setMinWidth(wraps ? 0 : USE_PREF_SIZE);
        }
    }
}
