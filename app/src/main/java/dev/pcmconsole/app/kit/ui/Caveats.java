package dev.pcmconsole.app.kit.ui;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.layout.VBox;

/** The lines above a view that say what it leaves out. With none, it takes no room. */
public final class Caveats extends VBox {
    private final List<ShownNode> nodes = new ArrayList<>();

    public Caveats() {
        getStyleClass().add("caveats");
        setMinHeight(USE_PREF_SIZE);
        Styled.show(this, false);
    }

    /** A mistake in the filter, unless that is empty, comes first. */
    public void show(String filterError, List<Shown> caveats) {
        List<Shown> lines = Stream.concat(
                        filterError.isEmpty() ? Stream.empty() : Stream.of(Shown.marked(Mark.BAD, filterError)),
                        caveats.stream())
                .toList();
        Styled.resize(this, nodes, lines.size(), () -> new ShownNode(null));
        IntStream.range(0, lines.size()).forEach(i -> nodes.get(i).set(lines.get(i)));
        Styled.show(this, !lines.isEmpty());
    }
}
