package dev.pcmconsole.app.kit.ai;

import dev.pcmconsole.app.kit.ui.AskedMoment;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.ai.Adapter;
import dev.pcmconsole.model.ai.AiChoices;
import dev.pcmconsole.model.ai.Training;
import dev.pcmconsole.services.backend.AiLibrary;
import dev.pcmconsole.services.text.Texts;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.scene.control.ComboBox;
import org.jspecify.annotations.Nullable;

/** An adapter's lists, and what is chosen from them. The algorithms follow the other choices. */
public final class TrainingChoices {
    /** A list with its chosen item, which outlasts a new reading if it is still offered. */
    public static final class Pick {
        public final ObservableList<String> items = FXCollections.observableArrayList();
        public final ObjectProperty<@Nullable String> chosen = new SimpleObjectProperty<>();
        private @Nullable String wanted;

        /** To be chosen once it is offered. */
        void prefer(String item) {
            wanted = item;
        }

        public String value() {
            return Objects.requireNonNullElse(chosen.get(), "");
        }

        public void offer(List<String> next) {
            wanted = Objects.requireNonNullElse(chosen.get(), Objects.requireNonNullElse(wanted, ""));
            String keep =
                    next.contains(wanted) ? wanted : next.stream().findFirst().orElse(null);
            chosen.set(null);
            items.setAll(next);
            chosen.set(keep);
        }

        public void bind(ComboBox<String> box) {
            box.setItems(items);
            box.setConverter(Styled.labels(box, item -> item));
            box.valueProperty().bindBidirectional(chosen);
        }
    }

    public final Pick resourceType = new Pick();
    public final Pick taskType = new Pick();
    public final Pick dataset = new Pick();
    public final Pick algorithm = new Pick();
    final Pick strategy = new Pick();
    public final ObjectProperty<Shown> status = new SimpleObjectProperty<>(Shown.NOTHING);

    private final AiLibrary library;
    private final AskedMoment moment;
    private final CatalogReader catalogs;
    private final Texts texts;
    private @Nullable Adapter adapter;
    private boolean filling;

    public TrainingChoices(ViewContext context) {
        texts = context.texts();
        library = context.backend().aiLibrary();
        moment = new AskedMoment(context.backend());
        catalogs = new CatalogReader(context, status::set);
        resourceType.prefer("computeCard");
        Stream.of(resourceType, taskType, dataset)
                .forEach(pick -> pick.chosen.addListener((property, old, now) -> readAlgorithms()));
    }

    public void show(Adapter next) {
        if (!next.equals(adapter) || moment.jumped()) {
            adapter = next;
            reload();
        }
    }

    public void reload() {
        Adapter asked = adapter;
        if (asked != null) {
            moment.mark();
            fill(AiChoices.NONE);
            catalogs.read(() -> library.choices(asked), choices -> {
                fill(choices);
                if (training().isEmpty()) {
                    status.set(Shown.marked(Mark.OFF, texts.get("ai.noLists")));
                }
                readAlgorithms();
            });
        }
    }

    public Optional<Training> training() {
        return Stream.of(resourceType, taskType, dataset)
                        .anyMatch(pick -> pick.value().isEmpty())
                ? Optional.empty()
                : Optional.of(new Training(resourceType.value(), taskType.value(), dataset.value()));
    }

    private void fill(AiChoices choices) {
        filling = true;
        resourceType.offer(choices.resourceTypes());
        taskType.offer(choices.taskTypes());
        dataset.offer(choices.datasets());
        strategy.offer(choices.strategies());
        algorithm.offer(List.of());
        filling = false;
    }

    private void readAlgorithms() {
        Adapter asked = adapter;
        if (!filling && asked != null) {
            algorithm.offer(List.of());
            training()
                    .ifPresent(training -> catalogs.read(() -> library.algorithms(asked, training), algorithm::offer));
        }
    }
}
