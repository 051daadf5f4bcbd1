package dev.pcmconsole.app.view.tasks;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.archive.ArchiveBar;
import dev.pcmconsole.app.kit.archive.PeriodBox;
import dev.pcmconsole.app.kit.table.TablePage;
import dev.pcmconsole.app.kit.ui.Offered;
import dev.pcmconsole.app.kit.ui.RowKey;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.View;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.event.Moments;
import dev.pcmconsole.model.event.Span;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.query.WorkSchemas;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.backend.Archive;
import dev.pcmconsole.services.text.Texts;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.scene.Parent;
import org.jspecify.annotations.Nullable;

/** The Tasks view: the fleet's tasks, and on demand those that ended in a period or that a link names. */
public final class TasksPage implements View {
    private static final Pattern ONE_JOB = Pattern.compile(WorkSchemas.JOB + ":([\\w-]+)");

    private final ViewContext context;
    private final Texts texts;
    private final PastRows past = new PastRows();
    private final TablePage<Task> page;
    private final ArchiveBar<List<Task>> ofPeriod;
    private final ArchiveBar<List<Task>> ofJob;
    private String period;
    private @Nullable Span over;
    private List<Task> inPeriod = List.of();
    private List<Task> lookedUp = List.of();
    private @Nullable Link awaited;

    public TasksPage(ViewContext context) {
        this.context = context;
        texts = context.texts();
        page = new TablePage<>(new TasksTable(context.presenter(), past), context);
        ofPeriod = new ArchiveBar<>(context, List.of(), tasks -> {
            inPeriod = tasks;
            update();
        });
        ofJob = new ArchiveBar<>(context, List.of(), this::found);
        period = texts.get("accounting.now");
        page.toolbar()
                .getChildren()
                .add(0, new PeriodBox(List.of(period, "1h", "24h", "7d", "30d"), context, this::choosePeriod));
        page.addAbove(ofPeriod);
        page.addAbove(ofJob);
    }

    @Override
    public Parent root() {
        return page.root();
    }

    @Override
    public void show(ScopedFleet fleet) {
        page.show(fleet);
        ofPeriod.followMoment();
        ofJob.followMoment();
    }

    @Override
    public void open(Link link) {
        forgetJob();
        Matcher job = ONE_JOB.matcher(link.filter());
        if (job.matches()) {
            String id = job.group(1);
            awaited = link;
            ofJob.read(texts.get("accounting.lookUp", id), follower -> archive().find(id, fleet()));
        }
        page.open(link);
    }

    @Override
    public void choose(String key) {
        page.choose(key);
    }

    @Override
    public @Nullable Link place() {
        return page.place();
    }

    @Override
    public void focusFilter() {
        page.focusFilter();
    }

    @Override
    public List<RowKey> rowKeys() {
        return page.rowKeys();
    }

    @Override
    public List<Offered> offered() {
        return page.offered();
    }

    private void choosePeriod(String typed) {
        if (typed.equals(period)) {
            return;
        }
        period = typed;
        inPeriod = List.of();
        over = null;
        forgetJob();
        update();
        if (typed.isEmpty() || typed.equalsIgnoreCase(texts.get("accounting.now"))) {
            ofPeriod.clear();
        } else {
            ofPeriod.read(
                    typed, this::beginPeriod, (span, follower) -> archive().tasks(span, fleet(), follower));
        }
    }

    /** A typed period has other ends at another moment, so they are taken anew with each reading. Returns its title. */
    private String beginPeriod(Span span) {
        over = period.contains(Moments.UNTIL) ? span : null;
        update();
        return texts.get("accounting.endedBetween", span.from(), span.to());
    }

    private void forgetJob() {
        awaited = null;
        ofJob.clear();
        if (!lookedUp.isEmpty()) {
            lookedUp = List.of();
            update();
        }
    }

    /** Chooses the job, unless the operator has gone on to other rows meanwhile. */
    private void found(List<Task> tasks) {
        lookedUp = tasks;
        update();
        Link link = awaited;
        Link place = page.place();
        if (link != null && place != null && place.filter().equals(link.filter()) && !tasks.isEmpty()) {
            awaited = null;
            String newest = Collections.max(
                            tasks, Comparator.comparing(task -> requireNonNullElse(task.ended(), Instant.MIN)))
                    .key();
            page.open(new Link(link.kind(), requireNonNullElse(link.key(), newest), link.filter()));
        }
    }

    private void update() {
        past.set(inPeriod, lookedUp, over);
        page.refresh();
    }

    private Archive archive() {
        return context.backend().archive();
    }

    private Fleet fleet() {
        return context.backend().fleets().latest();
    }
}
