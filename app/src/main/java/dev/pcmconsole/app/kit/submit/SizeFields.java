package dev.pcmconsole.app.kit.submit;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.form.Form;
import dev.pcmconsole.app.kit.form.Input;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.advice.Admission;
import dev.pcmconsole.model.advice.Demand;
import dev.pcmconsole.model.advice.Objection;
import dev.pcmconsole.model.advice.Room;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TextField;
import org.jspecify.annotations.Nullable;

/** The request of the submit form, held against the chosen queue while it is typed. */
final class SizeFields {
    private final Supplier<Optional<Room>> room;
    private final Input<TextField> nodes;
    private final Input<TextField> cores;
    private final Input<TextField> gpus;
    private final Input<TextField> time;
    /** A quality of service or an operator's rights may lift a queue's limits. */
    private final Input<CheckBox> anyway;

    SizeFields(Form form, JobDraft draft, Supplier<Optional<Room>> room) {
        this.room = room;
        nodes = form.text("submit.nodes", draft.nodes());
        cores = form.text("submit.cores", draft.cores());
        gpus = form.text("submit.gpus", draft.gpus());
        time = form.text("submit.time", draft.time());
        form.row(nodes, cores, gpus, time);
        anyway = form.flag("submit.anyway", false).onlyWhen(() -> !objections().isEmpty());
        check(nodes.required(), Objection.Part.NODES, this::nodes, Message.of("submit.notCount", 1));
        check(cores, Objection.Part.CPUS, this::coresPerNode, Message.of("submit.notCount", 1));
        check(gpus, Objection.Part.GPUS, this::gpusPerNode, Message.of("submit.notCount", 0));
        check(time, Objection.Part.TIME, this::timeLimit, Message.of("submit.notTime"));
    }

    void onChange(Runnable listener) {
        Stream.of(nodes, cores, gpus, time)
                .forEach(field -> field.control().textProperty().addListener((property, old, now) -> listener.run()));
    }

    @Nullable
    Long nodes() {
        return TypedFigures.count(nodes.text(), 1);
    }

    @Nullable
    Long coresPerNode() {
        return TypedFigures.count(cores.text(), 1);
    }

    @Nullable
    Long gpusPerNode() {
        return TypedFigures.count(gpus.text(), 0);
    }

    @Nullable
    Duration timeLimit() {
        return TypedFigures.time(time.text());
    }

    Demand demand() {
        long count = requireNonNullElse(nodes(), 1L);
        Long perNode = coresPerNode();
        Duration limit = timeLimit();
        return new Demand(
                count,
                perNode == null ? null : count * perNode,
                count * requireNonNullElse(gpusPerNode(), 0L),
                null,
                limit == null ? null : limit.toSeconds());
    }

    private void check(
            Input<TextField> field, Objection.Part part, Supplier<@Nullable Object> value, Message unreadable) {
        Supplier<Optional<Message>> objection = () -> objections().stream()
                .filter(found -> found.part() == part)
                .findFirst()
                .map(found -> Message.of("submit.objection", found.message()));
        field.check(() -> Optional.of(unreadable).filter(any -> !field.text().isEmpty() && value.get() == null))
                .check(() -> objection.get().filter(any -> !anyway.control().isSelected()))
                .warn(objection);
    }

    private List<Objection> objections() {
        return room.get().map(chosen -> Admission.objections(demand(), chosen)).orElse(List.of());
    }
}
