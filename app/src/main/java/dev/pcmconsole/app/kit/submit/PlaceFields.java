package dev.pcmconsole.app.kit.submit;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.form.Form;
import dev.pcmconsole.app.kit.form.Input;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.advice.Room;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.services.backend.Offer;
import dev.pcmconsole.services.text.Texts;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import org.jspecify.annotations.Nullable;

/** The participant and the queue of the submit form. A queue is typed only where the participant lists none. */
final class PlaceFields {
    private final Input<ComboBox<Destination>> participant;
    private final Input<ComboBox<String>> listed;
    private final Input<TextField> typed;
    private final Texts texts;
    private @Nullable String inScript;

    PlaceFields(Form form, List<Destination> all, JobDraft draft, Texts texts) {
        this.texts = texts;
        Destination first = all.stream()
                .filter(place ->
                        place.participant().key().equals(draft.participant()) || (all.size() == 1 && !draft.copy()))
                .findFirst()
                .orElse(null);
        participant = form.choice(
                "submit.participant",
                all,
                first,
                place -> place.participant().name()
                        + place.connection()
                                .map(connection -> "  ·  " + texts.get("submit.through", connection))
                                .orElse(""));
        listed = form.choice("submit.queue", List.<String>of(), null, name -> name);
        typed = form.text("submit.queueName", first == null ? "" : draft.queue());
        form.row(participant, listed, typed);
        participant.required().check(() -> destination().map(Destination::offer).flatMap(Offer::refusal));
        listed.check(() -> Optional.of(Message.of("form.required")).filter(any -> queue() == null && inScript == null))
                .onlyWhen(() -> !typesQueue())
                .warn(this::doubt);
        typed.onlyWhen(this::typesQueue).hint(texts.get("submit.queueName.hint"));
        participant
                .control()
                .valueProperty()
                .addListener((property, old, now) -> listQueues(requireNonNullElse(inScript, "")));
        listQueues(draft.queue());
    }

    Optional<Destination> destination() {
        return Optional.ofNullable(participant.control().getValue());
    }

    @Nullable
    String queue() {
        return typesQueue() ? Names.blankToNull(typed.text()) : listed.control().getValue();
    }

    Optional<Room> room() {
        return destination().flatMap(place -> place.room(requireNonNullElse(queue(), "")));
    }

    /** When the script names other queues, the choice gives way to them. It can then be made again. */
    void follow(@Nullable String queues) {
        if (!Objects.equals(queues, inScript)) {
            inScript = queues;
            listed.control().setPromptText(queues == null ? "" : texts.get("submit.inScript", queues));
            if (queues != null) {
                listQueues(queues);
            }
        }
    }

    void choose(Queue queue) {
        participant.control().getItems().stream()
                .filter(place -> place.participant().equals(queue.participant()))
                .findFirst()
                .ifPresent(participant.control()::setValue);
        listQueues(queue.name());
    }

    private void listQueues(String wanted) {
        List<String> names = destination().map(Destination::queues).orElse(List.of());
        listed.control().getItems().setAll(names);
        listed.control()
                .setValue(
                        names.contains(wanted) ? wanted : names.size() == 1 && inScript == null ? names.get(0) : null);
    }

    private boolean typesQueue() {
        return destination().filter(place -> place.rooms().isEmpty()).isPresent();
    }

    private Optional<Message> doubt() {
        return room().filter(room -> room.stale() || !room.open())
                .map(room -> room.stale()
                        ? Message.of("submit.queueStale")
                        : Message.of(
                                "submit.queueClosed",
                                String.valueOf(room.queue().state())));
    }
}
