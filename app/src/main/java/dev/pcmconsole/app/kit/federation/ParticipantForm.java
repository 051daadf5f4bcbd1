package dev.pcmconsole.app.kit.federation;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.action.ActionSheets;
import dev.pcmconsole.app.kit.action.WritePlan;
import dev.pcmconsole.app.kit.form.Form;
import dev.pcmconsole.app.kit.form.Input;
import dev.pcmconsole.app.kit.ui.Sheet;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.action.FederationActions;
import dev.pcmconsole.model.action.Inventory;
import dev.pcmconsole.model.action.InventoryLines;
import dev.pcmconsole.model.action.ParticipantField;
import dev.pcmconsole.model.action.Registration;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantType;
import dev.pcmconsole.model.site.Tenant;
import dev.pcmconsole.services.backend.Offer;
import dev.pcmconsole.services.text.Texts;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.control.ComboBox;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import org.jspecify.annotations.Nullable;

/** The form of a participant's registration. Only what was changed in it is written. */
final class ParticipantForm {
    private final Form form;
    private final @Nullable Participant row;
    private final Map<ParticipantField, Supplier<String>> typed = new EnumMap<>(ParticipantField.class);
    private final Map<ParticipantField, String> before = new EnumMap<>(ParticipantField.class);
    private final Input<PasswordField> token;
    private final LabelsField labels;
    private final Input<TextArea> nodes;
    private final Input<TextArea> queues;

    private ParticipantForm(Form form, @Nullable Participant row, List<Offer> offers, ViewContext context) {
        this.form = form;
        this.row = row;
        Texts texts = context.texts();
        Input<TextField> name = text(ParticipantField.NAME).required();
        Input<ComboBox<String>> type = choice(
                ParticipantField.TYPE,
                List.of("hpc", "ai", "cloud"),
                word -> texts.word(ParticipantType.valueOf(word.toUpperCase(Locale.ROOT))));
        form.row(
                name,
                type,
                choice(
                        ParticipantField.TENANT,
                        tenants(offers, context),
                        tenant -> tenant.isEmpty() ? texts.get("federation.noTenant") : tenant));
        Input<TextField> address = text(ParticipantField.ADDRESS);
        Input<TextField> metrics = text(ParticipantField.METRICS_URL);
        form.row(address, text(ParticipantField.RPC_ADDRESS), metrics);
        metrics.warn(() -> Optional.of(Message.of("federation.notFollowed"))
                .filter(any -> !metrics.text().matches("|https?://\\S+")));
        Input<TextField> network = text(ParticipantField.NETWORK_TYPE);
        Input<TextField> bandwidth = text(ParticipantField.NETWORK_BANDWIDTH);
        token = form.secret("federation.fact.token");
        form.row(network, bandwidth, token);
        form.row(
                text(ParticipantField.STORAGE_TYPE),
                text(ParticipantField.STORAGE_SPACE),
                text(ParticipantField.STORAGE_AVAILABLE),
                text(ParticipantField.STORAGE_BANDWIDTH));
        labels = new LabelsField(form, row == null ? Map.of() : row.labels(), texts);
        nodes = lines("federation.nodes", Inventory.NodeFact.class, "cn[01-04] os=Rocky arch=x86_64", texts);
        queues = lines(
                "federation.queues",
                Inventory.QueueFact.class,
                "batch hosts=cn[01-04] cpus=256 wallTime=48:00:00",
                texts);
        form.row(nodes, queues);
        if (row == null) {
            name.hint(texts.get("federation.permanent"));
            type.required();
            address.required();
        }
    }

    static void register(List<Offer> offers, ViewContext context) {
        Form form = new Form(context.texts());
        CoordinatorChoice coordinator = CoordinatorChoice.in(form, offers);
        ParticipantForm fields = new ParticipantForm(form, null, offers, context);
        new ActionSheets(context)
                .edit(
                        context.texts().get("federation.registerParticipant"),
                        form,
                        Sheet.Size.WIDE,
                        () -> WritePlan.of(
                                new FederationActions.RegisterParticipant(fields.changes()), coordinator.offer()));
    }

    static void edit(Participant row, Offer offer, ViewContext context) {
        Form form = new Form(context.texts());
        form.sendOnlyChanges();
        ParticipantForm fields = new ParticipantForm(form, row, List.of(offer), context);
        Optional<Message> missingToken =
                offer instanceof Offer.Ready ready ? Optional.ofNullable(ready.warning()) : Optional.empty();
        fields.token
                .warn(() -> missingToken.filter(any -> fields.token.text().isEmpty()))
                .hint(missingToken.isEmpty() ? context.texts().get("federation.tokenKept") : "");
        new ActionSheets(context)
                .edit(context.texts().get("federation.editNamed", row.name()), form, Sheet.Size.WIDE, () -> {
                    Registration changes = fields.changes();
                    return WritePlan.of(
                            new FederationActions.EditParticipant(changes),
                            changes.isEmpty()
                                    ? new Offer.Refused(
                                            offer.label(), offer.participant(), Message.of("federation.noChange"))
                                    : offer);
                });
    }

    private Registration changes() {
        Map<ParticipantField, String> changed = new EnumMap<>(ParticipantField.class);
        typed.forEach((field, value) -> changed.put(field, value.get()));
        changed.entrySet().removeAll(before.entrySet());
        return new Registration(
                changed,
                labels.changed(),
                Names.blankToNull(token.text()),
                new Inventory(
                        InventoryLines.parse(nodes.text(), Inventory.NodeFact.class)
                                .values(),
                        InventoryLines.parse(queues.text(), Inventory.QueueFact.class)
                                .values()));
    }

    private <W extends Enum<W> & Inventory.Word> Input<TextArea> lines(
            String label, Class<W> words, String example, Texts texts) {
        Input<TextArea> input =
                form.code(label, "", 2).hint(texts.get("federation.line.hint", InventoryLines.wordsOf(words)));
        input.control().setPromptText(example);
        input.setPrefWidth(360);
        return input.check(() ->
                Optional.ofNullable(InventoryLines.parse(input.text(), words).problem()));
    }

    private Input<TextField> text(ParticipantField field) {
        Input<TextField> input = form.text(label(field), initial(field));
        track(field, input::text);
        return input;
    }

    private Input<ComboBox<String>> choice(ParticipantField field, List<String> items, Function<String, String> words) {
        String initial = initial(field);
        Input<ComboBox<String>> input =
                form.choice(label(field), items, initial.isEmpty() && !items.contains("") ? null : initial, words);
        track(field, () -> requireNonNullElse(input.control().getValue(), ""));
        return input;
    }

    private void track(ParticipantField field, Supplier<String> value) {
        typed.put(field, value);
        before.put(field, value.get());
    }

    private String initial(ParticipantField field) {
        return row == null ? "" : field.of(row);
    }

    private static String label(ParticipantField field) {
        return "federation.fact." + Names.of(field);
    }

    /** None, then those that these coordinators have registered. */
    private static List<String> tenants(List<Offer> offers, ViewContext context) {
        Set<String> sources = offers.stream()
                .flatMap(offer -> offer instanceof Offer.Ready ready
                        ? Stream.of(ready.target().origin().source())
                        : Stream.empty())
                .collect(Collectors.toSet());
        return Stream.concat(
                        Stream.of(""),
                        context.backend().fleets().latest().tenants().stream()
                                .filter(tenant ->
                                        tenant.origins().stream().anyMatch(origin -> sources.contains(origin.source())))
                                .map(Tenant::name))
                .toList();
    }
}
