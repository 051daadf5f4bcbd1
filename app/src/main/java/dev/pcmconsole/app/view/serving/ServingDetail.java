package dev.pcmconsole.app.view.serving;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.alerts.AlertWords;
import dev.pcmconsole.app.kit.detail.DetailBuilder;
import dev.pcmconsole.app.kit.gpus.HeldCards;
import dev.pcmconsole.app.kit.serving.PodsTab;
import dev.pcmconsole.app.kit.serving.RequestWords;
import dev.pcmconsole.app.kit.serving.ServingWords;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.query.ServingSchema;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.model.serving.Container;
import dev.pcmconsole.model.serving.Demand;
import dev.pcmconsole.model.serving.Endpoint;
import dev.pcmconsole.model.serving.InferenceServer;
import dev.pcmconsole.model.serving.Instance;
import dev.pcmconsole.model.serving.Part;
import dev.pcmconsole.model.serving.PodMetrics;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.serving.ServingMetrics;
import dev.pcmconsole.model.serving.ServingVersion;
import dev.pcmconsole.services.text.Texts;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The summary of one serving job. */
record ServingDetail(ServingJob row, Fleet fleet, ServingWords words, DetailBuilder detail) {
    private static final int LISTED = 8;
    private static final int MOST_MODELS = 40;

    /** The job's versions, itself included, in their order. */
    static List<ServingJob> versionsOf(ServingJob job, Fleet fleet) {
        return fleet.serving().stream()
                .filter(other -> other.version() != null && job.sameService(other))
                .sorted(ServingSchema.SERVING.field("version").order(false))
                .toList();
    }

    void describe() {
        Presenter show = words.show();
        Texts texts = show.texts();
        detail.status(words.health(row)
                .withAside(
                        row.desired() == null
                                ? ""
                                : texts.get(
                                        "serving.available",
                                        words.instances(row).text())));
        detail.facts("alertmanager.title", AlertWords.foreignAbout(row, fleet, texts));
        explain(texts);
        detail.fact("field.participant", show.participant(row.participant()))
                .ifKnown(
                        "field.namespace",
                        row.namespace() == null
                                ? Shown.text(null)
                                : show.link(RowKind.TENANTS, String.valueOf(row.tenant()), row.namespace()))
                .fact("field.type", Shown.text(texts.word(row.type())))
                .ifKnown("field.workload", texts.word(row.type()).equals(row.workload()) ? null : row.workload())
                .ifKnown("field.version", row.version())
                .ifKnown("field.rawState", row.rawState())
                .ifKnown("field.model", row.model())
                .ifKnown("field.user", row.user())
                .ifKnown("field.started", show.time(row.created()))
                .ifKnown("serving.age", texts.formats().age(row.created()));
        requests(show);
        reach(texts);
        traffic(show);
        resources(show);
        pods(show);
        detail.section("serving.objects");
        row.parts()
                .forEach(part -> detail.item(
                        Shown.text(part.name()), Shown.text(part.note()).withAside(part.kind())));
        detail.section("serving.identity")
                .fact(row.namespace() == null ? "field.id" : "serving.uid", Shown.code(row.id()))
                .facts(
                        "field.images",
                        row.containers().stream()
                                .map(Container::image)
                                .filter(Objects::nonNull)
                                .distinct()
                                .map(Shown::code)
                                .toList())
                .facts(
                        "field.labels",
                        new TreeMap<>(row.labels())
                                .entrySet().stream()
                                        .map(label -> Shown.code(label.getKey() + "=" + label.getValue()))
                                        .toList());
    }

    private void explain(Texts texts) {
        if (row.health().belowDesired()) {
            Instant since = row.belowDesiredSince();
            String reason = row.reason();
            boolean unmade = Objects.equals(row.desired(), 0L);
            detail.callout(
                    since == null
                            ? texts.get("serving.short")
                            : texts.get("serving.shortFor", texts.formats().age(since)),
                    reason != null
                            ? reason
                            : texts.get(unmade ? "serving.short.noDeployment" : "serving.short.noReason"),
                    "");
        }
        row.warnings().stream()
                .limit(1)
                .forEach(event -> detail.callout(
                        texts.get("serving.latestWarning", event.reason()),
                        event.message(),
                        PodsTab.about(event, texts)));
    }

    private void requests(Presenter show) {
        ServingMetrics metrics = row.metrics();
        if (!metrics.measured()) {
            return;
        }
        RequestWords figures = new RequestWords(show);
        ServingVersion version = ServingVersion.of(row);
        String servers = metrics.pods().stream()
                .map(pod -> pod.server().title())
                .distinct()
                .collect(Collectors.joining(", "));
        detail.section("serving.requests", Shown.NOTHING.withAside(servers));
        figures.all(version).forEach(detail::ifKnown);
        detail.ifKnown("field.exporter", metrics.source());
        if (version.partlyMeasured()) {
            detail.fact(
                    "serving.pods",
                    Shown.marked(
                            Mark.WARNING,
                            show.texts()
                                    .get(
                                            "serving.requests.partly",
                                            metrics.measuredPods(),
                                            requireNonNullElse(row.available(), 0L))));
        }
        List<String> models = metrics.pods().stream()
                .filter(pod -> pod.server() == InferenceServer.TRITON)
                .map(PodMetrics::model)
                .distinct()
                .sorted(Names::compare)
                .toList();
        if (models.size() > 1) {
            detail.section("serving.requests.models");
            models.stream()
                    .limit(MOST_MODELS)
                    .forEach(model -> detail.item(
                            Shown.text(model),
                            figures.brief(metrics.only(pod -> pod.model().equals(model)))));
        }
    }

    private void reach(Texts texts) {
        String address = row.address();
        if (!row.type().fromArena() && address == null) {
            return;
        }
        detail.section("serving.endpoints")
                .fact(
                        "field.address",
                        Shown.code(address).withAside(row.viaGateway() ? texts.get("serving.gateway") : ""));
        for (Endpoint endpoint : row.endpoints()) {
            if (!Objects.equals(endpoint.url(), address) || address == null) {
                detail.item(
                        Shown.text(endpoint.name()),
                        Shown.code(requireNonNullElse(endpoint.url(), ":" + endpoint.port())));
                Optional.ofNullable(endpoint.nodePort())
                        .ifPresent(port -> detail.fact("serving.nodePort", Shown.code(port.toString())));
            }
        }
        // The Service that Istio's versions share carries the label of the first.
        if (address == null) {
            versionsOf(row, fleet).stream()
                    .filter(other -> other.address() != null
                            && other.parts().stream()
                                    .anyMatch(part -> part.kind().equals("Service")
                                            && part.name().equals(row.name())))
                    .limit(1)
                    .forEach(other -> detail.fact("serving.sharedService", Shown.code(other.address())));
        }
    }

    private void traffic(Presenter show) {
        List<ServingJob> versions = versionsOf(row, fleet);
        if (row.traffic().size() < 2 && versions.size() < 2) {
            return;
        }
        detail.section(row.traffic().isEmpty() ? "serving.versions" : "serving.traffic");
        for (ServingJob version : versions) {
            Integer percent = version.trafficPercent();
            detail.item(
                    show.link(RowKind.SERVING, version.key(), String.valueOf(version.version())),
                    percent == null ? words.health(version) : show.percent((double) percent));
        }
        // What is left is an older revision of KServe's, or a route to a version that is gone.
        row.traffic().stream()
                .filter(share ->
                        versions.stream().noneMatch(version -> share.version().equals(version.version())))
                .forEach(share -> detail.item(
                        row.type().isKServe()
                                ? Shown.text(share.version())
                                : Shown.marked(Mark.BAD, show.texts().get("serving.noSuchVersion", share.version())),
                        show.percent((double) share.percent())));
    }

    private void resources(Presenter show) {
        Demand demand = row.demand();
        detail.section("serving.resources")
                .ifKnown("field.serving.cpus", words.cpus(row))
                .ifKnown("field.gpus", show.count(demand.gpus()))
                .ifKnown(
                        "field.gpusHeld",
                        row.gpusHeld() == null ? null : show.texts().formats().number(row.gpusHeld()))
                .ifKnown("serving.gpuMemory", words.gibibytes(positive(demand.gpuMemoryGiB())))
                .ifKnown("field.gpuCorePercent", show.quantity(positive(demand.gpuCorePercent()), Unit.PERCENT))
                .ifKnown("field.gpuLoadPercent", show.percent(row.gpuLoad()));
    }

    private void pods(Presenter show) {
        int more = row.instances().size() - LISTED;
        detail.section(
                "serving.pods", Shown.NOTHING.withAside(more > 0 ? show.texts().get("detail.more", more) : ""));
        row.instances().stream()
                .sorted(Comparator.comparing(Instance::ready))
                .limit(LISTED)
                .forEach(pod -> detail.item(Shown.text(shortName(pod)), words.status(pod)));
        ParticipantRef place = row.participant();
        if (place != null) {
            new HeldCards(show, fleet, detail).list(owner -> row.key().equals(owner.serving()), row.name(), place);
        }
    }

    /** The names of a job's pods differ only at their ends. */
    private String shortName(Instance pod) {
        return row.parts().stream()
                .map(Part::name)
                .filter(name -> pod.name().length() > 32 && pod.name().startsWith(name + "-"))
                .max(Comparator.comparingInt(String::length))
                .map(name -> "…" + pod.name().substring(name.length()))
                .orElse(pod.name());
    }

    private static @Nullable Double positive(@Nullable Double amount) {
        return amount != null && amount > 0 ? amount : null;
    }
}
