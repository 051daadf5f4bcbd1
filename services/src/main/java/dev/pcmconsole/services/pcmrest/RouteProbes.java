package dev.pcmconsole.services.pcmrest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ai.AiChoices;
import dev.pcmconsole.model.ai.Cluster;
import dev.pcmconsole.model.ai.CodeAddress;
import dev.pcmconsole.model.ai.JobSize;
import dev.pcmconsole.model.ai.Training;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.services.pcmrest.api.JsonFields;
import dev.pcmconsole.services.pcmrest.api.NotOffered;
import dev.pcmconsole.services.pcmrest.api.Refused;
import dev.pcmconsole.services.pcmrest.api.Route;
import dev.pcmconsole.services.pcmrest.api.RouteRequest;
import dev.pcmconsole.services.pcmrest.rows.Catalog;
import dev.pcmconsole.services.pcmrest.rows.Coordinator;
import dev.pcmconsole.services.pcmrest.rows.ListedTask;
import dev.pcmconsole.services.pcmrest.rows.ResourceSpecs;
import dev.pcmconsole.services.source.Probe;
import dev.pcmconsole.services.source.SourceCalls;
import dev.pcmconsole.services.source.SourceException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One check for each reading route. A route that refuses is reported, and only an unreachable server stops the checks. */
record RouteProbes(Coordinator coordinator, SourceCalls.Call<Report> round) {
    List<Probe> probes() {
        List<Probe> probes = new ArrayList<>();
        coordinator.api().signInProbe().ifPresent(probes::add);
        probes.add(new Probe(Message.of("rest.probe.api"), Message.of("rest.probe.api.advice"), () -> {
            Report report = round.run();
            return Message.of(
                    "rest.probe.api.found",
                    report.participants().size(),
                    report.tasks().size());
        }));
        Stream.of(Route.values())
                .filter(Route::reads)
                .forEach(route -> probes.add(new Probe(
                        Message.verbatim(route.method + " " + coordinator.api().path(route)),
                        Message.of("rest.probe.route.advice"),
                        () -> check(route),
                        route.method + " " + route.path)));
        return probes;
    }

    private Message check(Route route) throws SourceException {
        try {
            Optional<SourceCalls.Call<JsonNode>> call = call(route);
            if (call.isEmpty()) {
                return Message.of("rest.probe.untried");
            }
            call.get().run();
            return Message.of("rest.probe.answers");
        } catch (NotOffered absent) {
            return Message.of("rest.probe.absent");
        } catch (SourceException e) {
            if (e.state() == SourceState.UNREACHABLE) {
                throw e;
            }
            return Message.of("rest.probe.refuses", e.reason());
        }
    }

    private Optional<SourceCalls.Call<JsonNode>> call(Route route) throws SourceException {
        if (route == Route.TASK_DETAILS) {
            return coordinator.taskList().tasks().stream()
                    .findFirst()
                    .map(task -> () -> coordinator.details().record(task.id(), task.name()));
        }
        return sample(route).map(request -> () -> coordinator.api().read(request));
    }

    /** A request about something that exists, where the route needs one. */
    private Optional<RouteRequest> sample(Route route) throws SourceException {
        Optional<Cluster> any = coordinator.directory().clusters().stream().findFirst();
        Optional<Cluster> ai = coordinator.directory().clusters().stream()
                .filter(Cluster::isAi)
                .findFirst();
        return switch (route) {
            case ADAPTERS, CLUSTERS, TASKS, INSTANCES ->
                Optional.of(route.query("pageNum", 1).query("pageSize", 1));
            case CLUSTER -> any.map(cluster -> route.query("id", cluster.id()));
            case RESOURCES ->
                Optional.of(ResourceSpecs.query(any.map(Cluster::id).stream().toList(), JobSize.Purpose.TRAINING));
            case CARDS, BALANCE ->
                ai.map(cluster -> route.with(cluster.adapter().id(), cluster.id()));
            case DATASETS -> ai.map(cluster -> route.with(cluster.adapter().id()));
            case HPC_LOG -> started(TaskKind.HPC).map(task -> route.with(task.id()));
            case AI_LOG -> aiLog();
            case ALGORITHMS, CODE -> ai.isEmpty() ? Optional.empty() : algorithm(route, ai.get());
            default -> Optional.of(route.with());
        };
    }

    private Optional<ListedTask> started(TaskKind kind) {
        return coordinator.taskList().tasks().stream()
                .filter(task -> task.kind() == kind && task.started() != null)
                .findFirst();
    }

    private Optional<RouteRequest> aiLog() throws SourceException {
        ListedTask task = started(TaskKind.AI).orElse(null);
        try {
            return task == null
                    ? Optional.empty()
                    : coordinator.details().parts(task.id(), task.name()).stream()
                            .flatMap(part -> coordinator.directory().cluster(part.clusterId()).stream())
                            .findFirst()
                            .map(cluster -> Route.AI_LOG.with(cluster.adapter().id(), cluster.id(), task.id(), "0"));
        } catch (NotOffered | Refused noDetails) {
            return Optional.empty();
        }
    }

    private Optional<RouteRequest> algorithm(Route route, Cluster cluster) throws SourceException {
        String adapter = cluster.adapter().id();
        AiChoices choices = coordinator.catalog().choices(adapter);
        if (Stream.of(choices.resourceTypes(), choices.taskTypes(), choices.datasets())
                .anyMatch(List::isEmpty)) {
            return Optional.empty();
        }
        Training training = new Training(
                choices.resourceTypes().get(0),
                choices.taskTypes().get(0),
                choices.datasets().get(0));
        if (route == Route.ALGORITHMS) {
            return Optional.of(Catalog.algorithmsOf(adapter, training));
        }
        List<String> algorithms = coordinator.catalog().algorithms(adapter, training);
        List<String> cards;
        try {
            cards = JsonFields.strings(coordinator
                    .api()
                    .read(Route.CARDS.with(adapter, cluster.id()))
                    .path("cards"));
        } catch (NotOffered | Refused noCards) {
            return Optional.empty();
        }
        return algorithms.isEmpty() || cards.isEmpty()
                ? Optional.empty()
                : Optional.of(new RouteRequest(
                        route,
                        List.of(),
                        Catalog.fields(
                                new CodeAddress(adapter, cluster.id(), cards.get(0), training, algorithms.get(0))),
                        null));
    }
}
