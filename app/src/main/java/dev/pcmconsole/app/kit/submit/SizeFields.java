package dev.pcmconsole.app.kit.submit;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.form.Form;
import dev.pcmconsole.app.kit.form.Input;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.action.SubmitHpcBuilder;
import dev.pcmconsole.model.advice.Admission;
import dev.pcmconsole.model.advice.Demand;
import dev.pcmconsole.model.advice.Objection;
import dev.pcmconsole.model.advice.Room;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TextField;
import org.jspecify.annotations.Nullable;

/** The request of the submit form, held against the chosen queue while it is typed. */
final class SizeFields {
    private static final String[] GPU_OPTIONS = {"gres", "gpus", "gpus-per-node", "gpus-per-task"};

    private final Supplier<Optional<Room>> room;
    private final OptionFields options;
    private final Input<TextField> nodes;
    private final Input<TextField> cores;
    private final Input<TextField> memory;
    private final Input<TextField> gpus;
    private final Input<TextField> model;
    private final Input<TextField> time;
    /** A quality of service or an operator's rights may lift a queue's limits. */
    private final Input<CheckBox> anyway;

    SizeFields(Form form, OptionFields options, Supplier<Optional<Room>> room) {
        this.room = room;
        this.options = options;
        nodes = options.overriding("submit.nodes", "", "nodes");
        cores = options.yielding("submit.cores", "", "ntasks", "ntasks-per-node", "cpus-per-task", "cpus-per-gpu");
        memory = options.yielding("submit.memory", "8G", "mem", "mem-per-cpu", "mem-per-gpu");
        gpus = options.yielding("submit.gpus", "", GPU_OPTIONS);
        model = options.yielding("submit.model", "a100", GPU_OPTIONS);
        time = options.overriding("submit.time", "", "time");
        form.row(nodes, cores, memory, gpus, model, time);
        memory.check(() -> Optional.of(Message.of("submit.notMemory"))
                .filter(any -> !memory.text().isEmpty() && memoryPerNode() == null));
        model.check(() -> Optional.of(Message.of("submit.notModel"))
                .filter(any -> !model.text().isEmpty()
                        && (!model.text().matches("[\\w.+-]+") || requireNonNullElse(gpusPerNode(), 0L) == 0)));
        anyway = form.flag("submit.anyway", false).onlyWhen(() -> !objections().isEmpty());
        check(nodes, Objection.Part.NODES, this::nodes, Message.of("submit.notCount", 1));
        check(cores, Objection.Part.CPUS, this::coresPerNode, Message.of("submit.notCount", 1));
        check(gpus, Objection.Part.GPUS, this::gpusPerNode, Message.of("submit.notCount", 0));
        check(time, Objection.Part.TIME, this::timeLimit, Message.of("submit.notTime"));
    }

    void onChange(Runnable listener) {
        Stream.of(nodes, cores, memory, gpus, model, time)
                .forEach(field -> field.control().textProperty().addListener((property, old, now) -> listener.run()));
    }

    private @Nullable Long nodes() {
        return TypedFigures.count(nodes.text(), 1);
    }

    private @Nullable Long coresPerNode() {
        return TypedFigures.count(cores.text(), 1);
    }

    private @Nullable Long gpusPerNode() {
        return TypedFigures.count(gpus.text(), 0);
    }

    private @Nullable Duration timeLimit() {
        return TypedFigures.time(time.text());
    }

    /** The order with these fields filled in. */
    SubmitHpcBuilder order() {
        return SubmitHpcBuilder.builder()
                .name("")
                .folder("")
                .script("")
                .nodes(nodes())
                .coresPerNode(coresPerNode())
                .memoryMiBPerNode(memoryPerNode())
                .gpusPerNode(gpusPerNode())
                .gpuModel(Names.blankToNull(model.text()))
                .timeLimit(timeLimit());
    }

    Demand demand() {
        Map<String, String> typed = order().build().options();
        return ScriptDemand.of(option -> Optional.ofNullable(typed.get(option)).or(() -> options.inScript(option)));
    }

    private @Nullable Long memoryPerNode() {
        return TypedFigures.mebibytes(memory.text());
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
