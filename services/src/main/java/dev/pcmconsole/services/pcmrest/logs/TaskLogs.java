package dev.pcmconsole.services.pcmrest.logs;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ai.Cluster;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.services.pcmrest.api.RestApi;
import dev.pcmconsole.services.pcmrest.api.Route;
import dev.pcmconsole.services.pcmrest.rows.ClusterDirectory;
import dev.pcmconsole.services.pcmrest.rows.ListedTask;
import dev.pcmconsole.services.pcmrest.rows.TaskDetails;
import dev.pcmconsole.services.source.Logs;
import dev.pcmconsole.services.source.SourceException;
import java.util.ArrayList;
import java.util.List;

/** A task's logs: the two streams of an HPC job, or each instance of an AI task on each of its clusters. */
public record TaskLogs(RestApi api, ClusterDirectory directory, TaskDetails details) {
    private static final int MOST_INSTANCES = 32;
    private static final String OUT = "outLogs";
    private static final String ERR = "errLogs";

    public List<Logs.Choice> choices(ListedTask task) throws SourceException {
        String taskId = task.id();
        if (task.kind() == TaskKind.HPC) {
            return List.of(
                    new Logs.Choice(OUT, Message.of("rest.log.out")), new Logs.Choice(ERR, Message.of("rest.log.err")));
        }
        List<Logs.Choice> choices = new ArrayList<>();
        for (TaskDetails.Part part : details.parts(taskId, task.name())) {
            directory.cluster(part.clusterId()).ifPresent(cluster -> choices.addAll(instances(cluster, taskId)));
        }
        if (choices.isEmpty()) {
            throw SourceException.error(Message.of("rest.log.noCluster"));
        }
        return choices;
    }

    public String text(String taskId, Logs.Choice choice) throws SourceException {
        if (choice.id().equals(OUT) || choice.id().equals(ERR)) {
            return api.read(Route.HPC_LOG.with(taskId)).path(choice.id()).asText("");
        }
        return api.read(Route.AI_LOG.with(choice.id().split("/", -1)))
                .path("log")
                .asText("");
    }

    /** No route counts a task's instances, so they are tried in turn, until one is refused, empty or a repeat. */
    private List<Logs.Choice> instances(Cluster cluster, String taskId) {
        List<Logs.Choice> found = new ArrayList<>(List.of(instance(cluster, taskId, 0)));
        try {
            String before = text(taskId, found.get(0));
            while (found.size() < MOST_INSTANCES && !before.isEmpty()) {
                Logs.Choice next = instance(cluster, taskId, found.size());
                String text = text(taskId, next);
                if (text.isEmpty() || text.startsWith(before)) {
                    break;
                }
                found.add(next);
                before = text;
            }
        } catch (SourceException noMore) {
            // If even the first fails, opening it tells why.
        }
        return found;
    }

    private Logs.Choice instance(Cluster cluster, String taskId, int number) {
        return new Logs.Choice(
                String.join("/", cluster.adapter().id(), cluster.id(), taskId, Integer.toString(number)),
                Message.of("rest.log.instance", directory.ref(cluster.id(), "").name(), number));
    }
}
