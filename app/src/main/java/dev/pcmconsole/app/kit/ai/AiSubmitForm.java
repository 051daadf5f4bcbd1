package dev.pcmconsole.app.kit.ai;

import dev.pcmconsole.app.kit.action.ActionSheets;
import dev.pcmconsole.app.kit.action.WritePlan;
import dev.pcmconsole.app.kit.form.Form;
import dev.pcmconsole.app.kit.form.FormSheet;
import dev.pcmconsole.app.kit.form.Input;
import dev.pcmconsole.app.kit.ui.Sheet;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ai.Adapter;
import dev.pcmconsole.model.ai.AiSchema;
import dev.pcmconsole.model.ai.JobSize;
import dev.pcmconsole.model.ai.SubmitAi;
import dev.pcmconsole.model.ai.SubmitAiBuilder;
import dev.pcmconsole.model.ai.Usage;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.services.backend.Offer;
import dev.pcmconsole.services.text.Texts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import org.jspecify.annotations.Nullable;

/** Asks for a training task. All that can be chosen comes from the coordinator's own lists. */
final class AiSubmitForm {
    /**
     * What the form starts with.
     *
     * @param weights the clusters to tick, by their ids
     * @param earlier the submit that is being copied, where this console still knows it
     */
    record Start(
            String name,
            @Nullable Adapter adapter,
            Map<String, Long> weights,
            @Nullable SubmitAi earlier) {}

    private static final Pattern VARIABLE = Pattern.compile("[A-Za-z_]\\w*=.*");

    private final List<Participant> clusters;
    private final Map<String, Offer> offers = new HashMap<>();
    private final Form form;
    private final TrainingChoices shelf;
    private final TrainingChoices.Pick card = new TrainingChoices.Pick();
    private final ClusterPicker picker;
    private final Input<TextField> name;
    private final Input<ComboBox<Adapter>> adapter;
    private final Input<TextField> replicas;
    private final Input<TextField> command;
    private final Input<TextArea> parameters;
    private final Input<TextArea> environment;

    private AiSubmitForm(Start start, ViewContext context) {
        Texts texts = context.texts();
        Fleet fleet = context.backend().fleets().latest();
        clusters = AiSchema.clustersOf(fleet).stream()
                .filter(row -> context.backend().actions().offer(SubmitAi.class, row) instanceof Offer.Ready)
                .toList();
        context.backend().actions().offers(SubmitAi.class).forEach(offer -> offers.put(offer.label(), offer));
        List<Adapter> adapters = clusters.stream()
                .map(row -> AiSchema.cluster(row).adapter())
                .distinct()
                .filter(one -> offers.get(one.connection()) instanceof Offer.Ready)
                .toList();
        Optional<SubmitAi> earlier = Optional.ofNullable(start.earlier());
        form = new Form(texts);
        shelf = new TrainingChoices(context);
        picker = new ClusterPicker(texts);
        name = form.text("ai.submit.name", start.name()).required();
        adapter = form.choice("ai.field.adapter", adapters, null, one -> one.name() + " · " + one.connection())
                .required();
        form.row(name, adapter);
        form.add("ai.submit.clusters", picker, picker.changes)
                .check(picker::problem)
                .hint(() ->
                        picker.chosen().stream().allMatch(row -> sizesOf(row).isEmpty())
                                ? ""
                                : texts.get("ai.submit.sizes.hint"));
        replicas = form.text(
                "ai.submit.replicas", earlier.map(SubmitAi::replicas).orElse(1L).toString());
        replicas.check(() -> replicas.text().matches("[1-9]\\d{0,5}")
                ? Optional.empty()
                : Optional.of(Message.of("ai.submit.badReplicas")));
        addChoices();
        command = form.text("ai.submit.command", earlier.map(SubmitAi::command).orElse(""))
                .hint(texts.get("ai.submit.command.hint"));
        parameters = form.code(
                        "ai.submit.parameters",
                        String.join("\n", earlier.map(SubmitAi::parameters).orElse(List.of())),
                        2)
                .hint(texts.get("ai.submit.parameters.hint"));
        environment = form.code(
                        "ai.submit.environment",
                        earlier.map(AiSubmitForm::variablesOf).orElse(""),
                        2)
                .hint(texts.get("ai.submit.environment.hint"));
        environment.check(() -> lines(environment).allMatch(VARIABLE.asMatchPredicate())
                ? Optional.empty()
                : Optional.of(Message.of("ai.submit.badVariable")));
        form.row(parameters, environment);
        Stream.of(parameters, environment).forEach(input -> input.setPrefWidth(360));
        earlier.ifPresent(this::prefer);
        picker.changes.addListener((property, old, now) -> card.offer(picker.chosen().stream()
                .flatMap(AiSubmitForm::cardsOf)
                .distinct()
                .toList()));
        adapter.control().valueProperty().addListener((property, old, now) -> {
            picker.offer(
                    clusters.stream()
                            .filter(row -> AiSchema.cluster(row).adapter().equals(now))
                            .toList(),
                    start.weights());
            shelf.show(now);
        });
        adapters.stream()
                .filter(one -> start.adapter() == null || one.equals(start.adapter()))
                .findFirst()
                .ifPresent(adapter.control()::setValue);
    }

    static void open(Start start, ViewContext context) {
        AiSubmitForm opened = new AiSubmitForm(start, context);
        FormSheet sheet = new ActionSheets(context)
                .edit(context.texts().get("rest.action.submitAi"), opened.form, Sheet.Size.WIDE, opened::order);
        opened.shelf.status.addListener((property, old, now) -> sheet.setNote(now));
    }

    private void addChoices() {
        Input<?> strategy = choice("ai.strategy", shelf.strategy).required();
        form.row(replicas, strategy);
        picker.weighted.bind(shelf.strategy.chosen.asString().isEqualToIgnoreCase(SubmitAi.STATIC_WEIGHT));
        picker.weighted.addListener((property, old, now) -> form.refreshIfShown());
        form.row(
                choice("ai.taskType", shelf.taskType).required(),
                choice("ai.resourceType", shelf.resourceType).required().warn(this::lackOfSize),
                choice("ai.card", card).warn(this::lackOfCard).onlyWhen(() -> !onCpu()));
        form.row(
                choice("ai.dataset", shelf.dataset).required(),
                choice("ai.algorithm", shelf.algorithm).required());
    }

    private Input<ComboBox<String>> choice(String key, TrainingChoices.Pick pick) {
        ComboBox<String> box = new ComboBox<>();
        box.setMaxWidth(Double.MAX_VALUE);
        pick.bind(box);
        return form.add(key, box, box.valueProperty());
    }

    private void prefer(SubmitAi earlier) {
        shelf.resourceType.prefer(earlier.training().resourceType());
        shelf.taskType.prefer(earlier.training().taskType());
        shelf.dataset.prefer(earlier.training().dataset());
        shelf.algorithm.prefer(earlier.algorithm());
        shelf.strategy.prefer(earlier.strategy());
        card.prefer(earlier.card());
    }

    private boolean onCpu() {
        return shelf.resourceType.value().equalsIgnoreCase("cpu");
    }

    private Optional<Message> lackOfCard() {
        return namesOf(row -> cardsOf(row).noneMatch(card.value()::equals))
                .map(names -> Message.of("ai.submit.lacksCard", names));
    }

    private Optional<Message> lackOfSize() {
        return namesOf(row -> !sizesOf(row).isEmpty()
                        && sizesOf(row).stream().noneMatch(size -> (size.cards() == 0) == onCpu()))
                .map(names -> Message.of("ai.submit.lacksSize", names));
    }

    private Optional<String> namesOf(Predicate<Participant> which) {
        return picker.chosen().stream().filter(which).map(Participant::name).reduce((some, next) -> some + ", " + next);
    }

    /** The names that the cluster lists, and the models of its sizes. */
    private static Stream<String> cardsOf(Participant row) {
        return Stream.concat(
                AiSchema.cluster(row).cards().stream(),
                sizesOf(row).stream()
                        .flatMap(size -> size.part(Usage.Kind.CARD).stream())
                        .map(Usage::label));
    }

    private static List<JobSize> sizesOf(Participant row) {
        return AiSchema.cluster(row).sizesFor(JobSize.Purpose.TRAINING);
    }

    private WritePlan order() {
        Adapter chosen = adapter.control().getValue();
        SubmitAi task = SubmitAiBuilder.builder()
                .name(name.text())
                .adapterId(chosen.id())
                .clusters(picker.shares())
                .training(shelf.training().orElseThrow())
                .algorithm(shelf.algorithm.value())
                .card(onCpu() ? "" : card.value())
                .strategy(shelf.strategy.value())
                .replicas(Long.parseLong(replicas.text()))
                .command(command.text())
                .parameters(lines(parameters).toList())
                .environment(lines(environment)
                        .map(line -> line.split("=", 2))
                        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1], (first, last) -> last)))
                .build();
        return WritePlan.of(task, Objects.requireNonNull(offers.get(chosen.connection())));
    }

    private static String variablesOf(SubmitAi task) {
        return task.environment().entrySet().stream()
                .map(variable -> variable.getKey() + "=" + variable.getValue())
                .collect(Collectors.joining("\n"));
    }

    private static Stream<String> lines(Input<TextArea> input) {
        return input.text().lines().map(String::strip).filter(line -> !line.isEmpty());
    }
}
