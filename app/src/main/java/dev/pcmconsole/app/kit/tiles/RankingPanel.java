package dev.pcmconsole.app.kit.tiles;

import dev.pcmconsole.app.kit.ui.Pressable;
import dev.pcmconsole.app.kit.ui.ShownNode;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.services.text.Printable;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** As many lines of a ranking as fit. Each leads to its rows. */
public final class RankingPanel extends VBox {
    private final Label title = Styled.label("", "heading");
    private final FittingColumn list = Styled.grow(new FittingColumn());
    private final Label none = Styled.label("", "muted", "none");
    private final List<LineNode> lines = new ArrayList<>();
    private final @Nullable Consumer<Link> links;
    private @Nullable Link all;

    /** With no follower of links, as on the wall, nothing can be pressed. */
    public RankingPanel(@Nullable Consumer<Link> links, Texts texts) {
        this.links = links;
        HBox header = Styled.as(new HBox(title, Styled.spacer()), "panel-header");
        if (links != null) {
            Hyperlink more = new Hyperlink(texts.get("overview.all"));
            more.setOnAction(event -> Optional.ofNullable(all).ifPresent(links));
            header.getChildren().add(more);
        }
        header.setMinHeight(USE_PREF_SIZE);
        none.setWrapText(true);
        getStyleClass().addAll("panel", "ranking");
        getChildren().addAll(header, none, list);
        setPrefSize(0, 0);
        Styled.grow(this);
    }

    public void show(Ranking ranking) {
        all = ranking.all();
        title.setText(ranking.title());
        none.setText(ranking.whenEmpty());
        Styled.show(none, ranking.lines().isEmpty());
        Styled.resize(list, lines, ranking.lines().size(), LineNode::new);
        for (int i = 0; i < lines.size(); i++) {
            lines.get(i).set(ranking.lines().get(i));
        }
    }

    private final class LineNode extends HBox {
        private final ShownNode name = Styled.grow(new ShownNode(null));
        private final Label figure = Styled.rigid(new Label());
        private @Nullable Link link;

        LineNode() {
            getStyleClass().add("ranked");
            getChildren().addAll(name, figure);
            Consumer<Link> follower = links;
            if (follower != null) {
                Pressable.make(this, () -> Optional.ofNullable(link).ifPresent(follower));
            }
        }

        void set(Ranking.Line line) {
            link = line.link();
            name.set(line.name());
            figure.setText(line.figure());
            String whole = Printable.line(line.name().asText());
            Styled.tip(this, links == null ? "" : whole);
            setAccessibleText(whole + ", " + line.figure());
        }
    }
}
