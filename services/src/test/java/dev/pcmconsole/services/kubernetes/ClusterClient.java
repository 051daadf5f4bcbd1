package dev.pcmconsole.services.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.action.Action;
import dev.pcmconsole.model.action.DrainByEviction;
import dev.pcmconsole.model.action.Outcome;
import dev.pcmconsole.model.action.Progress;
import dev.pcmconsole.model.action.Result;
import dev.pcmconsole.model.action.Target;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.serving.ServingActions;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.site.Queue;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.ConnectionBuilder;
import dev.pcmconsole.services.source.Capability;
import dev.pcmconsole.services.source.DeletionPlans;
import dev.pcmconsole.services.source.Previews;
import dev.pcmconsole.services.source.Source;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.Writes;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** A Kubernetes source with the short cuts that its tests share. */
record ClusterClient(Source source) {
    static ConnectionBuilder connection(Path kubeconfig, String... namespaces) {
        return Connection.to("cluster", new KubernetesType(), null)
                .texts(Map.of("kubeconfig", kubeconfig.toString()))
                .lists(Map.of("namespaces", List.of(namespaces)));
    }

    static Target target(Row row) {
        return new Target(row.label(), row.participant(), row.origins().get(0), row);
    }

    /** {@code id} is {@code namespace/name version}, or without the version where there is only one. */
    static ServingJob job(List<ServingJob> jobs, String id) {
        List<ServingJob> fits =
                jobs.stream().filter(job -> job.label().startsWith(id + " ")).toList();
        assertThat(fits).as(id).hasSize(1);
        return fits.get(0);
    }

    Report read() throws SourceException {
        return source.read();
    }

    ServingJob job(String id) throws SourceException {
        return job(read().serving(), id);
    }

    Node node(String name) throws SourceException {
        return read().nodes().stream()
                .filter(node -> node.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    Queue queue(String name) throws SourceException {
        return read().queues().stream()
                .filter(queue -> queue.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    void assertDone(Action action, Row row) throws SourceException {
        assertThat(send(action, row).outcome()).isEqualTo(Outcome.DONE);
    }

    static void assertRefused(ThrowingCallable write, String key) {
        assertThatThrownBy(write)
                .isInstanceOfSatisfying(
                        SourceException.class, e -> assertThat(e.reason().key()).isEqualTo(key));
    }

    Task task(String name) throws SourceException {
        return read().tasks().stream()
                .filter(task -> task.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    Result send(Action action, Row row) throws SourceException {
        return send(capability(action), action, target(row));
    }

    Result drain(DrainByEviction plan, Node node, Progress progress) throws SourceException {
        @SuppressWarnings("unchecked")
        Capability<DrainByEviction> draining = (Capability<DrainByEviction>) capability(plan);
        return draining.send(plan, target(node), progress);
    }

    Result check(Action action, Row row, Instant sent) throws SourceException {
        return check(capability(action), action, target(row), sent);
    }

    ServingActions.Delete plan(ServingJob job) throws SourceException {
        return ((DeletionPlans) source).planDeletion(target(job));
    }

    Previews previews() {
        return ((Writes) source).previews().orElseThrow();
    }

    Capability<?> capability(Action action) {
        return ((Writes) source)
                .capabilities().stream()
                        .filter(capability -> capability.type() == action.getClass())
                        .findFirst()
                        .orElseThrow();
    }

    private static <A extends Action> Result send(Capability<A> capability, Action action, Target target)
            throws SourceException {
        return capability.send(capability.type().cast(action), target);
    }

    private static <A extends Action> Result check(Capability<A> capability, Action action, Target target, Instant sent)
            throws SourceException {
        return capability.check(capability.type().cast(action), target, sent).orElseThrow();
    }
}
