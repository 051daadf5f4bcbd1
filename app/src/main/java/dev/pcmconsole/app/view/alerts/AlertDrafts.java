package dev.pcmconsole.app.view.alerts;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.app.kit.action.RowAction;
import dev.pcmconsole.app.kit.contacts.Draft;
import dev.pcmconsole.app.kit.contacts.DraftSheet;
import dev.pcmconsole.app.kit.contacts.Drafts;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertRule;
import dev.pcmconsole.model.alert.Finding;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.fleet.Freshness;
import dev.pcmconsole.model.fleet.Scope;
import dev.pcmconsole.model.gpu.GpuHistory;
import dev.pcmconsole.model.gpu.IdleRanking;
import dev.pcmconsole.model.merge.Narrowing;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The messages about an alert: one for its participant with all the work that is hit, and one for each tenant with its own. */
record AlertDrafts(Alert alert, Fleet fleet, Drafts drafts, Texts texts) {
    static RowAction<Alert> button(ViewContext context) {
        return DraftSheet.button(
                alert -> alert.active() && (alert.participant() != null || isAboutSource(alert)),
                (alert, fleet, drafts) -> new AlertDrafts(alert, fleet, drafts, context.texts()).all(),
                context);
    }

    List<Draft> all() {
        ParticipantRef place = alert.participant();
        if (place == null) {
            return ofSource();
        }
        List<Row> work = Incident.workHit(alert, fleet);
        String headline = texts.get(alert.finding().headline());
        String titled = headline.contains(place.name()) ? headline : texts.get("alerts.line", place.name(), headline);
        Draft toSite =
                drafts.to(place, trouble(titled, texts.get(alert.finding().detail()), work));
        if (alert.finding().rule() == AlertRule.GPU_IDLE) {
            return Stream.concat(toIdleTenants(place), Stream.of(toSite)).toList();
        }
        // The alert's detail may name other tenants and their work, so a tenant is not told it.
        Stream<Draft> toTenants = work.stream()
                .filter(row -> tenantOf(row) != null)
                .collect(Collectors.groupingBy(row -> requireNonNull(tenantOf(row)), TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(own -> drafts.toTenant(own.getKey(), trouble(titled, "", own.getValue())));
        return Stream.concat(Stream.of(toSite), toTenants).toList();
    }

    /** A connection that never answered has no participant, and its contact goes by the connection's name. */
    private List<Draft> ofSource() {
        Finding finding = alert.finding();
        List<ParticipantRef> reported = fleet.participants().stream()
                .filter(site -> site.origins().stream().map(Origin::source).anyMatch(finding.sources()::contains))
                .map(Participant::ref)
                .toList();
        return Stream.concat(
                        reported.stream(),
                        finding.sources().stream()
                                .filter(source -> reported.stream()
                                        .noneMatch(site -> site.name().equals(source)))
                                .map(ParticipantRef::direct))
                .map(place -> drafts.to(
                        place, trouble(texts.get(finding.headline()), texts.get(finding.detail()), unseenWork(place))))
                .toList();
    }

    /** What was under way when the failing sources last answered. */
    private List<Row> unseenWork(ParticipantRef place) {
        Freshness freshness = Freshness.of(fleet);
        return Stream.<Row>concat(
                        fleet.tasks().stream().filter(task -> !task.state().finished()), fleet.serving().stream())
                .filter(row -> row.isOn(place.key()) && freshness.isStale(row))
                .toList();
    }

    private Stream<Draft> toIdleTenants(ParticipantRef place) {
        Fleet there = Narrowing.apply(fleet, new Scope(place.key(), null));
        return new IdleRanking(there, GpuHistory.EMPTY)
                .byTenant().stream()
                        .filter(hold -> hold.tenant() != null)
                        .map(hold -> drafts.toTenant(requireNonNull(hold.tenant()), drafts.idleness(hold, fleet)));
    }

    private Drafts.Trouble trouble(String headline, String detail, List<Row> work) {
        Set<String> members = Set.copyOf(alert.finding().members());
        List<String> what = new ArrayList<>(detail.isEmpty() ? List.of() : List.of(detail));
        for (RowKind kind : List.of(RowKind.NODES, RowKind.GPUS)) {
            List<? extends Row> named = fleet.rows(kind).stream()
                    .filter(row -> members.contains(row.key()))
                    .toList();
            if (named.size() > 1) {
                what.add(texts.get("alerts.line", texts.word(kind), drafts.named(named)));
            }
        }
        if (alert.blind()) {
            what.add(texts.get("alerts.blind.why"));
        }
        if (isAboutSource(alert)) {
            what.add(texts.get("contacts.unseen"));
        }
        return new Drafts.Trouble(
                headline, what, alert.since(), work.stream().map(drafts::line).toList());
    }

    private static boolean isAboutSource(Alert alert) {
        return alert.finding().rule() == AlertRule.SOURCE_FAILING;
    }

    private static @Nullable String tenantOf(Row row) {
        return row instanceof Task task ? task.tenant() : row instanceof ServingJob job ? job.tenant() : null;
    }
}
