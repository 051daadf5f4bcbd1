package dev.pcmconsole.app.view.nodes;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.archive.ArchiveTab;
import dev.pcmconsole.app.kit.detail.Detail;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.backend.Archive;
import dev.pcmconsole.services.backend.Backend;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What failed on a node lately. Failures of many users, out of few runs, point at the node and not at the jobs. */
final class FailuresTab extends ArchiveTab {
    private static final Duration LATELY = Duration.ofDays(3);
    private static final int LISTED = 30;

    FailuresTab(ViewContext context) {
        super(context);
    }

    @Override
    public String label() {
        return texts.get("accounting.failures");
    }

    @Override
    public boolean offers(Row row) {
        return row instanceof Node;
    }

    @Override
    protected List<Detail.Line> read(Row row, BooleanSupplier stillWanted) {
        Backend backend = context.backend();
        Instant now = backend.clock().instant();
        Archive.Retrieved<List<Task>> ended = backend.archive()
                .endedOn(
                        (Node) row,
                        new Span(now.minus(LATELY), now),
                        backend.fleets().latest(),
                        new Archive.Follower<>() {
                            @Override
                            public boolean wanted() {
                                return stillWanted.getAsBoolean();
                            }
                        });
        List<Task> failed = ended.content().stream()
                .filter(task -> task.state() == TaskState.FAILED)
                .sorted(Comparator.comparing((Task task) -> requireNonNullElse(task.ended(), Instant.MIN))
                        .reversed())
                .toList();
        long users = failed.stream()
                .map(Task::user)
                .filter(Objects::nonNull)
                .distinct()
                .count();
        List<Detail.Line> lines = new ArrayList<>();
        String count =
                texts.get("accounting.failedOf", failed.size(), ended.content().size(), LATELY.toDays());
        boolean suspect = users > 1 && 2 * failed.size() > ended.content().size();
        lines.add(item(
                failed.isEmpty()
                        ? Shown.text(count)
                        : Shown.marked(
                                suspect ? Mark.BAD : Mark.WARNING,
                                users > 1 ? count + " " + texts.get("accounting.ofUsers", users) : count)));
        failed.stream().limit(LISTED).map(this::line).forEach(lines::add);
        if (failed.size() > LISTED) {
            lines.add(item(Shown.NOTHING.withAside(texts.get("detail.more", failed.size() - LISTED))));
        }
        lines.addAll(caveats(ended));
        return lines;
    }

    private Detail.Line line(Task task) {
        Long code = task.exitCode();
        String cause = code == null || code == 0 ? task.rawState() : texts.get("history.exit", code.toString());
        return new Detail.Line(
                Detail.Style.FACT,
                Shown.text(task.label()).linkedTo(linkTo(task)),
                Shown.text(Stream.of(cause, task.user(), texts.formats().ago(task.ended()))
                        .filter(Objects::nonNull)
                        .collect(Collectors.joining(" · "))));
    }
}
