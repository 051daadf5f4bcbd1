package dev.pcmconsole.services.action;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.secret.Redactor;
import dev.pcmconsole.services.system.TextFiles;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every write and its outcome, a JSON line each. Lines are only ever added, and a full file is set aside, not cut. */
public final class AuditLog {
    private static final long FULL_BYTES = 16L * 1024 * 1024;
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);

    /** The lines of the current file, oldest first, and how many could not be read. */
    public record Content(
            List<AuditEntry> entries,
            int unreadable,
            boolean hasOlderFiles,
            @Nullable Message failure) {}

    private final JsonMapper json = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();
    private final Path file;
    private final String user;
    private final Clock clock;
    private final Redactor redactor;
    private final Function<Message, String> english;

    public AuditLog(Path file, String user, Clock clock, Redactor redactor, Function<Message, String> english) {
        this.file = file;
        this.user = user;
        this.clock = clock;
        this.redactor = redactor;
        this.english = english;
    }

    public Path file() {
        return file;
    }

    public Content read() {
        return read(file);
    }

    /** The newest of the files that became full, if there is one. */
    public Optional<Content> readLastSetAside() {
        return olderFiles()
                .max(Comparator.naturalOrder())
                .map(file::resolveSibling)
                .map(this::read);
    }

    private Stream<String> olderFiles() {
        return Stream.ofNullable(requireNonNull(file.toAbsolutePath().getParent())
                        .toFile()
                        .list((folder, name) -> name.startsWith("audit-")))
                .flatMap(Stream::of);
    }

    private Content read(Path file) {
        List<AuditEntry> entries = new ArrayList<>();
        int unreadable = 0;
        try {
            for (String line : new String(Files.readAllBytes(file), UTF_8)
                    .lines()
                    .filter(text -> !text.isBlank())
                    .toList()) {
                Optional<AuditEntry> entry = parse(line);
                entry.ifPresent(entries::add);
                unreadable += entry.isPresent() ? 0 : 1;
            }
        } catch (NoSuchFileException nothingYet) {
            return new Content(List.of(), 0, false, null);
        } catch (IOException e) {
            return new Content(List.of(), 0, false, TextFiles.explain(file, e));
        }
        return new Content(entries, unreadable, olderFiles().findAny().isPresent(), null);
    }

    /** Empty for a line that was cut short, or that is valid JSON but no whole entry. */
    public Optional<AuditEntry> parse(String line) {
        try {
            return Optional.ofNullable(json.readValue(line, AuditEntry.class))
                    .filter(entry -> Stream.of(
                                    entry.time(),
                                    entry.attempt(),
                                    entry.step(),
                                    entry.user(),
                                    entry.action(),
                                    entry.title(),
                                    entry.connection(),
                                    entry.address(),
                                    entry.target(),
                                    entry.details())
                            .allMatch(Objects::nonNull))
                    .filter(entry -> entry.details().values().stream().allMatch(Objects::nonNull));
        } catch (JsonProcessingException torn) {
            return Optional.empty();
        }
    }

    /** The entry as the file has it. */
    public String lineOf(AuditEntry entry) {
        return json.valueToTree(entry).toString();
    }

    /** Returns once the line is on disk, or says why it is not. */
    synchronized Optional<Message> record(AuditEntry.Step step, Operator.Attempt attempt) {
        try {
            Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
            if (step == AuditEntry.Step.ATTEMPT && Files.exists(file) && Files.size(file) > FULL_BYTES) {
                Files.move(file, file.resolveSibling("audit-" + STAMP.format(clock.instant()) + ".jsonl"));
            }
            String line = (endsInMidLine() ? "\n" : "") + json.writeValueAsString(entry(step, attempt)) + "\n";
            // One write in append mode, so that two consoles never mix their lines.
            try (FileOutputStream out = new FileOutputStream(file.toFile(), true)) {
                out.write(line.getBytes(UTF_8));
                out.getFD().sync();
            }
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of(Message.of("action.noAudit", TextFiles.explain(file, e)));
        }
    }

    private boolean endsInMidLine() throws IOException {
        if (Files.notExists(file) || Files.size(file) == 0) {
            return false;
        }
        try (RandomAccessFile content = new RandomAccessFile(file.toFile(), "r")) {
            content.seek(content.length() - 1);
            return content.read() != '\n';
        }
    }

    private AuditEntry entry(AuditEntry.Step step, Operator.Attempt attempt) {
        Target target = attempt.offer().target();
        ParticipantRef place = target.participant();
        Map<String, String> details = new LinkedHashMap<>();
        attempt.action().details().stream()
                .map(fact -> Masking.fact(fact.name(), redactor.text(fact.value())))
                .forEach(fact -> details.put(fact.name(), fact.value()));
        boolean ended = step != AuditEntry.Step.ATTEMPT;
        return new AuditEntry(
                AuditEntry.VERSION,
                clock.instant().truncatedTo(ChronoUnit.MILLIS).toString(),
                attempt.id(),
                step,
                user,
                attempt.action().id(),
                english.apply(attempt.action().title()),
                target.origin().source(),
                attempt.offer().source().connection().address(),
                place == null ? null : place.name(),
                redactor.text(target.label()),
                details,
                ended ? attempt.result().outcome() : null,
                ended ? words(attempt.result()) : null);
    }

    private String words(Result result) {
        return Stream.concat(
                        Stream.of(english.apply(result.message())),
                        result.parts().stream().map(part -> part.label() + ": " + english.apply(part.message())))
                .collect(Collectors.joining(" | "));
    }
}
