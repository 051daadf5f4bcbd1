package dev.pcmconsole.app.view;

import dev.pcmconsole.app.kit.table.TablePage;
import dev.pcmconsole.app.kit.table.TableSpec;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.View;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.app.view.adapters.AdaptersTable;
import dev.pcmconsole.app.view.ai.AiPage;
import dev.pcmconsole.app.view.alerts.AlertsTable;
import dev.pcmconsole.app.view.audit.AuditPage;
import dev.pcmconsole.app.view.connections.ConnectionsTable;
import dev.pcmconsole.app.view.gpus.GpusPage;
import dev.pcmconsole.app.view.history.HistoryPage;
import dev.pcmconsole.app.view.nodes.NodesTable;
import dev.pcmconsole.app.view.overview.OverviewPage;
import dev.pcmconsole.app.view.participants.ParticipantsTable;
import dev.pcmconsole.app.view.queues.QueuesTable;
import dev.pcmconsole.app.view.quotas.QuotasTable;
import dev.pcmconsole.app.view.reservations.ReservationsPage;
import dev.pcmconsole.app.view.serving.ServingTable;
import dev.pcmconsole.app.view.tasks.TasksPage;
import dev.pcmconsole.app.view.tenants.TenantsTable;
import dev.pcmconsole.app.view.usage.UsagePage;
import dev.pcmconsole.app.view.wall.WallPage;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.services.text.Texts;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The views of the window, in the order of the side bar. A constant is all that the shell and the commands know of one. */
@SuppressWarnings("ImmutableEnumChecker") // The lists are unmodifiable, and the lambdas hold no state.
public enum ViewId {
    OVERVIEW(
            "shell.view.overview",
            Group.NONE,
            Feather.GRID,
            context -> new OverviewPage(new ParticipantsTable(context.presenter()), context)),
    PARTICIPANTS(RowKind.PARTICIPANTS, Group.FEDERATION, Feather.GLOBE, table(ParticipantsTable::new)),
    TENANTS(RowKind.TENANTS, Group.FEDERATION, Feather.USERS, table(TenantsTable::new)),
    QUEUES(RowKind.QUEUES, Group.FEDERATION, Feather.LAYERS, table(QueuesTable::new)),
    NODES(RowKind.NODES, Group.FEDERATION, Feather.SERVER, table(NodesTable::new)),
    TASKS(RowKind.TASKS, Group.WORK, Feather.LIST, TasksPage::new),
    SERVING(RowKind.SERVING, Group.WORK, Feather.ZAP, table(ServingTable::new)),
    GPUS(RowKind.GPUS, Group.RESOURCES, Feather.CPU, GpusPage::new, RowKind.WORKERS),
    AI("shell.view.ai", Group.RESOURCES, Feather.BOX, AiPage::new),
    ALERTS(
            RowKind.ALERTS,
            Group.OPERATIONS,
            Feather.BELL,
            context -> new TablePage<>(new AlertsTable(context), context)),
    QUOTAS(RowKind.QUOTAS, Group.OPERATIONS, Feather.PIE_CHART, table(QuotasTable::new)),
    RESERVATIONS(RowKind.RESERVATIONS, Group.OPERATIONS, Feather.CALENDAR, ReservationsPage::open),
    USAGE("hours.title", Group.OPERATIONS, Feather.BAR_CHART_2, UsagePage::new),
    HISTORY("shell.view.history", Group.OPERATIONS, Feather.CLOCK, HistoryPage::new),
    WALL("shell.view.wall", Group.OPERATIONS, Feather.MONITOR, WallPage::new),
    AUDIT("shell.view.audit", Group.OPERATIONS, Feather.FILE_TEXT, AuditPage::new),
    ADAPTERS(RowKind.ADAPTERS, Group.OPERATIONS, Feather.SHARE_2, table(AdaptersTable::new)),
    CONNECTIONS(
            "shell.view.connections",
            Group.OPERATIONS,
            Feather.LINK,
            context -> new TablePage<>(ConnectionsTable.spec(context), context));

    /** A section of the side bar. */
    public enum Group {
        NONE(null),
        FEDERATION("shell.group.federation"),
        WORK("shell.group.work"),
        RESOURCES("shell.group.resources"),
        OPERATIONS("shell.group.operations");

        private final @Nullable String heading;

        Group(@Nullable String heading) {
            this.heading = heading;
        }

        public Optional<String> heading(Texts texts) {
            return Optional.ofNullable(heading).map(texts::get);
        }
    }

    private interface Page {
        View open(ViewContext context);
    }

    private final @Nullable String titleKey;
    private final List<RowKind> kinds;
    private final Group group;
    private final Feather icon;
    private final Page page;

    /** A view that lists none of the fleet's kinds of row. */
    ViewId(String titleKey, Group group, Feather icon, Page page) {
        this(titleKey, List.of(), group, icon, page);
    }

    /** A view that is named after the kind of row that it lists. Links to the {@code others} lead to it too. */
    ViewId(RowKind kind, Group group, Feather icon, Page page, RowKind... others) {
        this(null, Stream.concat(Stream.of(kind), Stream.of(others)).toList(), group, icon, page);
    }

    ViewId(@Nullable String titleKey, List<RowKind> kinds, Group group, Feather icon, Page page) {
        this.titleKey = titleKey;
        this.kinds = kinds;
        this.group = group;
        this.icon = icon;
        this.page = page;
    }

    /** The view that a link to this kind of row leads to. */
    public static ViewId of(RowKind kind) {
        return Stream.of(values())
                .filter(view -> view.kinds.contains(kind))
                .findFirst()
                .orElseThrow();
    }

    /** The view of that name on the command line or in the remembered state, and otherwise the first. */
    public static ViewId named(@Nullable String name) {
        return Stream.of(values())
                .filter(view -> Names.of(view).equals(name))
                .findFirst()
                .orElse(OVERVIEW);
    }

    public static List<String> names() {
        return Stream.of(values()).map(Names::of).toList();
    }

    /** The kind of row that it is named after. */
    public Optional<RowKind> kind() {
        return kinds.stream().findFirst();
    }

    public String title(Texts texts) {
        return titleKey == null ? texts.word(kinds.get(0)) : texts.get(titleKey);
    }

    public Group group() {
        return group;
    }

    public Feather icon() {
        return icon;
    }

    public View open(ViewContext context) {
        return page.open(context);
    }

    private static Page table(Function<Presenter, TableSpec<?>> spec) {
        return context -> new TablePage<>(spec.apply(context.presenter()), context);
    }
}
