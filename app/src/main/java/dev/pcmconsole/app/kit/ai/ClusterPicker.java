package dev.pcmconsole.app.kit.ai;

import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ai.AiSchema;
import dev.pcmconsole.model.ai.Cluster;
import dev.pcmconsole.model.ai.JobSize;
import dev.pcmconsole.model.ai.SubmitAi;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.services.text.Printable;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The clusters that an AI task may run on, each with its free cards or sizes and, where the strategy reads it, a weight. */
final class ClusterPicker extends VBox {
    private record Line(Participant row, CheckBox box, TextField weight) {}

    /** Changes whenever a box or a weight does. */
    final IntegerProperty changes = new SimpleIntegerProperty();

    final BooleanProperty weighted = new SimpleBooleanProperty();

    private final Texts texts;
    private final List<Line> lines = new ArrayList<>();

    ClusterPicker(Texts texts) {
        this.texts = texts;
        getStyleClass().add("cluster-picker");
    }

    void offer(List<Participant> clusters, Map<String, Long> chosenWeights) {
        lines.clear();
        getChildren().clear();
        clusters.forEach(row -> add(row, chosenWeights.get(AiSchema.cluster(row).id())));
        changed();
    }

    List<Participant> chosen() {
        return ticked().map(Line::row).toList();
    }

    Optional<Message> problem() {
        if (chosen().isEmpty()) {
            return Optional.of(Message.of("ai.submit.chooseCluster"));
        }
        return weighted.get() && ticked().anyMatch(line -> weightOf(line) == 0)
                ? Optional.of(Message.of("ai.submit.badWeight"))
                : Optional.empty();
    }

    List<SubmitAi.Share> shares() {
        return ticked().map(line -> new SubmitAi.Share(
                        AiSchema.cluster(line.row()).id(), line.row().name(), Math.max(1, weightOf(line))))
                .toList();
    }

    private void add(Participant row, @Nullable Long chosenWeight) {
        CheckBox box = new CheckBox(Printable.line(row.name()));
        box.setMnemonicParsing(false);
        box.setSelected(chosenWeight != null);
        TextField weight = new TextField(String.valueOf(Objects.requireNonNullElse(chosenWeight, 1L)));
        weight.setId("weight-" + AiSchema.cluster(row).id());
        weight.setPrefColumnCount(4);
        weight.setAccessibleText(texts.get("ai.submit.weightOf", row.name()));
        HBox weighing = Styled.as(new HBox(Styled.label(texts.get("ai.submit.weight"), "muted"), weight), "ai-row");
        weighing.visibleProperty().bind(weighted.and(box.selectedProperty()));
        weighing.managedProperty().bind(weighted);
        box.selectedProperty().addListener((property, old, now) -> changed());
        weight.textProperty().addListener((property, old, now) -> changed());
        lines.add(new Line(row, box, weight));
        getChildren()
                .add(Styled.as(
                        new HBox(box, Styled.label(Printable.line(note(row)), "muted"), Styled.spacer(), weighing),
                        "ai-row"));
    }

    private String note(Participant row) {
        Cluster cluster = AiSchema.cluster(row);
        if (cluster.failure() != null) {
            return texts.get("ai.submit.silent");
        }
        Long free = AiSchema.cards(row).free();
        String sizes = cluster.sizesFor(JobSize.Purpose.TRAINING).stream()
                .map(JobSize::label)
                .distinct()
                .collect(Collectors.joining(", "));
        String offer = sizes.isEmpty() ? "" : texts.get("ai.submit.sizes", sizes);
        return free == null
                ? offer
                : texts.get("ai.submit.free", free, sizes.isEmpty() ? String.join(", ", cluster.models()) : offer);
    }

    private Stream<Line> ticked() {
        return lines.stream().filter(line -> line.box().isSelected());
    }

    private static long weightOf(Line line) {
        String text = line.weight().getText().strip();
        return text.matches("\\d{1,6}") ? Long.parseLong(text) : 0;
    }

    private void changed() {
        changes.set(changes.get() + 1);
    }
}
