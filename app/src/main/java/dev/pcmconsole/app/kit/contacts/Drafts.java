package dev.pcmconsole.app.kit.contacts;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.GpuOwner;
import dev.pcmconsole.model.gpu.IdleHold;
import dev.pcmconsole.model.note.Contact;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.text.Formats;
import dev.pcmconsole.services.text.Printable;
import dev.pcmconsole.services.text.Texts;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Words a piece of trouble for those whom it concerns: what it is, since when, and which work is hit. */
public final class Drafts {
    private static final int LISTED = 20;

    /** {@code what} and {@code work} have an entry for each line. */
    public record Trouble(String headline, List<String> what, Instant since, List<String> work) {}

    private final Backend backend;
    private final Texts texts;
    private final Map<String, Contact> contacts;

    public Drafts(Backend backend, Texts texts) {
        this.backend = backend;
        this.texts = texts;
        contacts = backend.config().operations().contacts();
    }

    /** Several participants may have one name, so an entry under its key comes first. */
    public Draft to(ParticipantRef place, Trouble trouble) {
        return draft(place.name(), contacts.getOrDefault(place.key(), contacts.get(place.name())), trouble);
    }

    public Draft toTenant(String tenant, Trouble trouble) {
        return draft(tenant, contacts.get(tenant), trouble);
    }

    /** For its tenant, and for the participant if all its cards are in one place. */
    public List<Draft> ofIdle(IdleHold hold, Fleet fleet) {
        Trouble trouble = idleness(hold, fleet);
        return Stream.concat(
                        Stream.ofNullable(hold.tenant()).map(tenant -> toTenant(tenant, trouble)),
                        Stream.ofNullable(hold.participant()).map(place -> to(place, trouble)))
                .toList();
    }

    public Trouble idleness(IdleHold hold, Fleet fleet) {
        GpuOwner only = hold.owner();
        List<GpuOwner> holders = only != null
                ? List.of(only)
                : hold.cards().stream()
                        .flatMap(card -> card.owners().stream())
                        .filter(owner -> Objects.equals(owner.tenant(), hold.tenant()))
                        .toList();
        Message count = Message.of("alerts.idle", hold.cards().size());
        Message hours = Message.of(
                hold.atLeast() ? "contacts.idle.hoursAtLeast" : "contacts.idle.hours",
                Math.floor(hold.gpuHours() * 10) / 10);
        String names = named(hold.cards());
        return new Trouble(
                hold.participant() == null
                        ? texts.get(count)
                        : texts.get("alerts.line", hold.participant().name(), count),
                List.of(
                        texts.get("contacts.idle", fleet.history().idle().belowPercent(), hours),
                        texts.get("alerts.line", texts.word(RowKind.GPUS), names)),
                hold.since(),
                holders.stream().map(owner -> line(owner, fleet)).distinct().toList());
    }

    /** The names of the first few. */
    public String named(List<? extends Row> rows) {
        return String.join(", ", firstFew(rows.stream().map(Row::name).toList()));
    }

    /** For a task or a serving job. */
    public String line(Row work) {
        Stream<@Nullable String> parts = work instanceof Task task
                ? Stream.of(task.label(), task.user(), task.tenant(), texts.word(task.state()))
                : work instanceof ServingJob job
                        ? Stream.of(job.label(), job.user(), job.tenant(), texts.word(job.health()))
                        : Stream.of(work.label());
        return parts.filter(Objects::nonNull).distinct().collect(Collectors.joining(" · "));
    }

    /** A holder whose task is only inferred goes by its pod's name, since the reader cannot see that it is a guess. */
    private String line(GpuOwner owner, Fleet fleet) {
        return Stream.<Row>concat(fleet.tasks().stream(), fleet.serving().stream())
                .filter(row -> !owner.inferred()
                        && (row.key().equals(owner.task()) || row.key().equals(owner.serving())))
                .findFirst()
                .map(this::line)
                .orElse(owner.equals(GpuOwner.UNNAMED) ? texts.get("gpus.ownerUnknown") : owner.certainName());
    }

    private Draft draft(String party, @Nullable Contact contact, Trouble trouble) {
        Formats formats = texts.formats();
        String subject = (backend.demo() ? "[DEMO] " : "") + trouble.headline();
        List<String> lines = new ArrayList<>(
                List.of(texts.get("contacts.greeting", contact == null ? party : contact.name()), "", subject));
        lines.addAll(trouble.what());
        lines.add(texts.get("contacts.since", formats.zonedTime(trouble.since()), formats.ago(trouble.since())));
        lines.add("");
        lines.add(trouble.work().isEmpty() ? texts.get("contacts.noWork") : texts.get("contacts.work"));
        firstFew(trouble.work()).forEach(line -> lines.add("- " + line));
        lines.addAll(
                List.of("", backend.user(), formats.zonedTime(backend.clock().instant())));
        return new Draft(
                party, contact, plain(subject), lines.stream().map(this::plain).collect(Collectors.joining("\n")));
    }

    private List<String> firstFew(List<String> all) {
        return all.size() <= LISTED
                ? all
                : Stream.concat(all.stream().limit(LISTED), Stream.of(texts.get("detail.more", all.size() - LISTED)))
                        .toList();
    }

    /** On one line, so that a server's text cannot pass for the writer's. */
    private String plain(String text) {
        return Printable.line(backend.withoutSecrets(text)).strip();
    }
}
