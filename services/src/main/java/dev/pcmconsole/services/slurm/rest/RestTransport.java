package dev.pcmconsole.services.slurm.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.SubmitHpc;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.model.task.JobArrays;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.Setting;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.slurm.transport.AccountedJobs;
import dev.pcmconsole.services.slurm.transport.Policies;
import dev.pcmconsole.services.slurm.transport.RecordSink;
import dev.pcmconsole.services.slurm.transport.Transport;
import dev.pcmconsole.services.source.Probe;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.Request;
import okhttp3.RequestBody;
import org.jspecify.annotations.Nullable;

/** Reaches a cluster through slurmrestd. */
public final class RestTransport implements Transport {
    public static final Setting URL = Setting.optional("url", Setting.Kind.URL, "http://head:6820");
    public static final Setting USER = SlurmApi.USER;
    public static final Setting SLURM_USER = Setting.optional("slurmUser", Setting.Kind.TEXT, "slurm");

    /** Also the first that changes partitions. */
    private static final int FIRST_WITH_REQUEUE = 45;

    private static final int FIRST_WITH_SIGNAL_FLAGS = 40;
    private static final MediaType JSON = MediaType.get("application/json");

    private final SourceContext context;
    private final SlurmApi api;
    private final SlurmDb db;
    private final @Nullable String slurmUser;

    /** Gets a new token from the cluster. */
    public interface TokenIssuer {
        String issue() throws SourceException;
    }

    /** The {@code issuer} is used only if the connection has no token of its own. */
    public RestTransport(Connection connection, SourceContext context, @Nullable TokenIssuer issuer) {
        this.context = context;
        this.api = new SlurmApi(connection, context, issuer);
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
    public AccountedJobs accountedJobs() {
        return new RestAccountedJobs(api, db);
    }

    @Override
    public Policies policies() {
        return new RestPolicies(api, db);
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
    public Optional<Message> refusal(Feature feature) {
        int version = api.versionInUse();
        if (feature == Feature.NODES) {
            return Optional.of(Message.of("slurmwrite.noNodeWrites")).filter(any -> version == SlurmApi.OLDEST);
        }
        return Optional.of(Message.of("slurmwrite.notOverRest")).filter(any -> version < FIRST_WITH_REQUEUE);
    }

    @Override
    public boolean holdsAllParts() {
        return api.versionInUse() == SlurmApi.OLDEST;
    }

    /** Slurm's default MessageTimeout. */
    @Override
    public Duration submitInTransit() {
        return Duration.ofSeconds(10);
    }

    @Override
    public Submitted submit(SubmitHpc order, String comment) throws SourceException {
        int version = api.version();
        WriteAnswer reply = post(version, JobDescription.of(order, version, comment, api.user()), "job", "submit");
        Long id = reply.jobId();
        if (id == null) {
            throw api.explain(reply);
        }
        return new Submitted(id.toString(), reply.remarks());
    }

    @Override
    public Receipt cancel(Task job, List<Task> relatives) throws SourceException {
        int version = api.version();
        return delete(version, JobAddress.of(job, relatives, version, true), job.user(), Map.of());
    }

    @Override
    public Receipt cancelArray(Task job) throws SourceException {
        return delete(api.version(), new JobAddress(JobArrays.number(job), false), job.user(), Map.of());
    }

    @Override
    public Receipt setHeld(Task job, List<Task> relatives, boolean held) throws SourceException {
        int version = api.version();
        String address = JobAddress.of(job, relatives, version, false).id();
        return receipt(post(version, Json.MAPPER.createObjectNode().put("hold", held), "job", address));
    }

    @Override
    public Receipt requeue(Task job) throws SourceException {
        ObjectNode body = Json.MAPPER.createObjectNode();
        body.putArray("jobs").add(requireNonNullElse(job.arrayId(), job.id()));
        return receipt(post(versionWith(Feature.REQUEUE), body, "jobs", "requeue"));
    }

    @Override
    public Receipt change(Task job, List<Task> relatives, TaskActions.Change change) throws SourceException {
        int version = api.version();
        String address = JobAddress.of(job, relatives, version, false).id();
        WriteAnswer reply = post(version, JobDescription.of(change, version), "job", address);
        // This is the controller's own answer here, and not a failure of the link.
        return reply.answer().hasError(SlurmError.TRY_AGAIN)
                ? new Receipt(reply.remarks(), SourceException.error(Message.of("slurmwrite.refused", reply.remarks())))
                : receipt(reply);
    }

    @Override
    public Receipt signal(Task job, TaskActions.Signal signal) throws SourceException {
        int version = api.version();
        Map<String, String> query = new HashMap<>(Map.of("signal", "SIG" + signal.name()));
        switch (signal.recipients()) {
            case ALL -> {}
            case SCRIPT -> query.put("flags", "BATCH_JOB");
            case STEPS -> query.put("flags", "FULL_STEPS_ONLY");
        }
        if (query.containsKey("flags") && version < FIRST_WITH_SIGNAL_FLAGS) {
            throw SourceException.error(Message.of("slurmwrite.signalsAll"));
        }
        // The last task of an array has the array's own id, which would reach them all.
        JobAddress address = job.arrayId() != null && JobArrays.number(job).equals(job.id())
                ? new JobAddress(job.arrayId(), false)
                : JobAddress.of(job, List.of(), version, false);
        return delete(version, address, job.user(), query);
    }

    @Override
    public void setNodeState(String node, String state, @Nullable String reason) throws SourceException {
        ObjectNode change = withState(state);
        Optional.ofNullable(reason).ifPresent(words -> change.put("reason", words));
        expectSuccess(post(versionWith(Feature.NODES), change, "node", node));
    }

    @Override
    public void setPartitionState(String partition, String state) throws SourceException {
        ObjectNode body = Json.MAPPER.createObjectNode();
        body.putArray("partitions").addObject().put("name", partition).set("partition", withState(state));
        expectSuccess(post(versionWith(Feature.PARTITIONS), body, "partitions"));
    }

    /** The controller's routes give no script. */
    @Override
    public boolean hasScripts() {
        return api.hasAccounting();
    }

    @Override
    public Optional<String> script(Task job, boolean listed) throws SourceException {
        return hasScripts() ? StoredScript.read(db, job) : Optional.empty();
    }

    @Override
    public void close() {
        context.http().close();
    }

    /** The only way to a DELETE, so that the guard sees every one, with the very credentials that it carries. */
    private Receipt delete(int version, JobAddress address, @Nullable String owner, Map<String, String> query)
            throws SourceException {
        ObjectNode filter = Json.MAPPER.createObjectNode();
        filter.putArray("jobs").add(address.id());
        filter.putArray("job_state").add("PENDING");
        HttpUrl.Builder oneJob = api.url("slurm", version, "job", address.id()).newBuilder();
        query.forEach(oneJob::addQueryParameter);
        Request request = address.onlyWaiting()
                ? api.request(version, "jobs").delete(json(filter)).build()
                : api.request(version).url(oneJob.build()).delete(null).build();
        Optional<Message> danger =
                new CancelGuard(version, api.accountsOf(request), api.hasAccounting(), slurmUser).refusal(owner);
        if (danger.isPresent()) {
            throw SourceException.error(danger.get());
        }
        return receipt(api.write(request));
    }

    private int versionWith(Feature feature) throws SourceException {
        int version = api.version();
        Optional<Message> refusal = refusal(feature);
        if (refusal.isPresent()) {
            throw SourceException.error(refusal.get());
        }
        return version;
    }

    private void expectSuccess(WriteAnswer reply) throws SourceException {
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
