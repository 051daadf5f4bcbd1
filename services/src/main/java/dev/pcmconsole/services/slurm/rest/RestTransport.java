package dev.pcmconsole.services.slurm.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.SubmitHpc;
import dev.pcmconsole.model.task.JobArrays;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.Setting;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.slurm.transport.RecordSink;
import dev.pcmconsole.services.slurm.transport.Transport;
import dev.pcmconsole.services.source.Probe;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import okhttp3.MediaType;
import okhttp3.Request;
import okhttp3.RequestBody;
import org.jspecify.annotations.Nullable;

/** Reaches a cluster through slurmrestd. */
public final class RestTransport implements Transport {
    public static final Setting URL = Setting.required("url", Setting.Kind.URL, "http://head:6820");
    public static final Setting USER = SlurmApi.USER;
    public static final Setting SLURM_USER = Setting.optional("slurmUser", Setting.Kind.TEXT, "slurm");

    private static final MediaType JSON = MediaType.get("application/json");

    private final SourceContext context;
    private final SlurmApi api;
    private final SlurmDb db;
    private final @Nullable String slurmUser;

    public RestTransport(Connection connection, SourceContext context) {
        this.context = context;
        this.api = new SlurmApi(connection, context);
        this.db = new SlurmDb(api, context);
        this.slurmUser = connection.text(SLURM_USER).orElse(null);
    }

    @Override
    public @Nullable String readAll(RecordSink sink) throws SourceException {
        return api.read(sink, sink.kind().plural()).release();
    }

    @Override
    public boolean readOne(RecordSink sink, String id) throws SourceException {
        Answer answer = api.get(sink, sink.kind().singular(), id);
        if (answer.succeeded() && answer.listed()) {
            return true;
        }
        if (answer.saysUnknown(sink.kind())) {
            return false;
        }
        throw api.explain(answer);
    }

    @Override
    public void readAccounting(RecordSink sink) throws SourceException {
        db.read(sink, Map.of(), sink.kind().plural());
    }

    @Override
    public List<Probe> probes() {
        return new RestProbes(api, context.credentials()).all();
    }

    @Override
    public Optional<Message> cancelRefusal(@Nullable String owner) {
        return new CancelGuard(api.versionInUse(), api.accounts(), api.hasAccounting(), slurmUser).refusal(owner);
    }

    @Override
    public Optional<Message> nodeRefusal() {
        return api.versionInUse() == SlurmApi.OLDEST
                ? Optional.of(Message.of("slurmwrite.noNodeWrites"))
                : Optional.empty();
    }

    @Override
    public boolean holdsAllParts() {
        return api.versionInUse() == SlurmApi.OLDEST;
    }

    @Override
    public Submitted submit(SubmitHpc order, String comment) throws SourceException {
        int version = api.version();
        WriteAnswer reply = post(version, JobDescription.of(order, version, comment), "job", "submit");
        Long id = reply.jobId();
        if (id == null) {
            throw api.explain(reply);
        }
        return new Submitted(id.toString(), reply.remarks());
    }

    @Override
    public Receipt cancel(Task job, List<Task> relatives) throws SourceException {
        int version = api.version();
        return delete(version, JobAddress.of(job, relatives, version, true), job.user());
    }

    @Override
    public Receipt cancelArray(Task job) throws SourceException {
        return delete(api.version(), new JobAddress(JobArrays.number(job), false), job.user());
    }

    @Override
    public Receipt setHeld(Task job, List<Task> relatives, boolean held) throws SourceException {
        int version = api.version();
        String address = JobAddress.of(job, relatives, version, false).id();
        return receipt(post(version, Json.MAPPER.createObjectNode().put("hold", held), "job", address));
    }

    @Override
    public void drain(String node, String reason) throws SourceException {
        updateNode(node, withState("DRAIN").put("reason", reason));
    }

    @Override
    public void resume(String node) throws SourceException {
        updateNode(node, withState("RESUME"));
    }

    @Override
    public void close() {
        context.http().close();
    }

    /** The only way to a DELETE, so that the guard sees every one, with the very credentials that it carries. */
    private Receipt delete(int version, JobAddress address, @Nullable String owner) throws SourceException {
        ObjectNode filter = Json.MAPPER.createObjectNode();
        filter.putArray("jobs").add(address.id());
        filter.putArray("job_state").add("PENDING");
        Request request = address.onlyWaiting()
                ? api.request(version, "jobs").delete(json(filter)).build()
                : api.request(version, "job", address.id()).delete(null).build();
        Optional<Message> danger =
                new CancelGuard(version, api.accountsOf(request), api.hasAccounting(), slurmUser).refusal(owner);
        if (danger.isPresent()) {
            throw SourceException.error(danger.get());
        }
        return receipt(api.write(request));
    }

    private void updateNode(String node, ObjectNode change) throws SourceException {
        int version = api.version();
        Optional<Message> refusal = nodeRefusal();
        if (refusal.isPresent()) {
            throw SourceException.error(refusal.get());
        }
        WriteAnswer reply = post(version, change, "node", node);
        if (!reply.answer().succeeded()) {
            throw api.explain(reply);
        }
    }

    private WriteAnswer post(int version, JsonNode body, String... route) throws SourceException {
        return api.write(api.request(version, route).post(json(body)).build());
    }

    private Receipt receipt(WriteAnswer reply) throws SourceException {
        if (reply.controllerSilent()) {
            throw api.explain(reply);
        }
        return new Receipt(reply.remarks(), reply.answer().succeeded() ? null : api.explain(reply));
    }

    private static ObjectNode withState(String state) {
        ObjectNode change = Json.MAPPER.createObjectNode();
        change.putArray("state").add(state);
        return change;
    }

    private static RequestBody json(JsonNode body) {
        return RequestBody.create(body.toString().getBytes(UTF_8), JSON);
    }
}
