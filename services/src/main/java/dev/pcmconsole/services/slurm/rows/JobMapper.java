package dev.pcmconsole.services.slurm.rows;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.task.EarlierTasks;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskBuilder;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.model.task.TaskSpec;
import dev.pcmconsole.model.task.TaskSpecBuilder;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.slurm.notation.Tres;
import dev.pcmconsole.services.slurm.transport.RecordKind;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the jobs of one reply into tasks. */
public final class JobMapper {
    private static final String FIELDS = """
            job_id, name, account, user_name, user_id, partition, job_state, state_reason, priority, restart_cnt,
            array_job_id, array_task_id, array_task_string, het_job_id, exit_code, dependency, qos, resv_name,
            submit_time, start_time, end_time, suspend_time, pre_sus_time, time_limit,
            cluster, required_nodes, nodes, node_count, cpus, tasks, sockets_per_node, gres_detail,
            tres_per_job, tres_per_node, tres_per_task, tres_per_socket, tres_req_str, tres_alloc_str,
            memory_per_node, memory_per_cpu,
            batch_flag, batch_host, command, current_working_directory,
            standard_output, standard_error, stdout_expanded, stderr_expanded""";

    private final String source;
    private final ParticipantRef participant;
    private final Clock clock;
    private final EarlierTasks earlier;
    private final Interner interner = new Interner();

    private final Set<String> continuing = new HashSet<>();
    private final Map<String, Integer> repeatsOfKey = new HashMap<>();
    private final List<String> repeatedIds = new ArrayList<>();
    private final Map<String, String> firstParts = new HashMap<>();

    private final JobRequests requests = new JobRequests();
    private final RecordList<Task> list = new RecordList<>(RecordKind.JOB, FIELDS, this::map, Task::key);

    public JobMapper(String source, Clock clock) {
        this(source, clock, List.of());
    }

    public JobMapper(String source, Clock clock, List<Task> lastRound) {
        this.earlier = new EarlierTasks(lastRound);
        this.source = source;
        this.participant = ParticipantRef.direct(source);
        this.clock = clock;
    }

    public RecordList<Task> list() {
        return list;
    }

    /**
     * Ids of jobs that are still there, even if no row has their earlier key: a requeue sets a new submit time, an
     * array's last task inherits the waiting record, and a malformed record has no row.
     */
    public Set<String> continuing() {
        return continuing;
    }

    public Optional<Message> repeats() {
        return repeatedIds.stream()
                .findFirst()
                .map(first -> Message.of("source.repeatedJobs", repeatedIds.size(), first));
    }

    /** The id of each part of a heterogeneous job, with the id of its first part. */
    public Map<String, String> firstParts() {
        return firstParts;
    }

    public JobRequests requests() {
        return requests;
    }

    private Task map(Fields job) throws MalformedRecord {
        Long id = job.number("job_id");
        if (id == null || id == 0) {
            throw new MalformedRecord("job_id", job.at("job_id"));
        }
        try {
            Task task = earlier.share(withOwnKey(task(job, id)));
            if (task.arrayId() != null || requireNonNullElse(job.number("restart_cnt"), 0L) > 0) {
                continuing.add(task.id());
            }
            long leader = requireNonNullElse(job.number("het_job_id"), 0L);
            if (leader != 0) {
                firstParts.put(task.id(), Long.toString(leader));
            }
            requests.note(task, job, interner);
            return task;
        } catch (MalformedRecord malformed) {
            continuing.add(id.toString());
            throw malformed;
        }
    }

    /** The clusters of a Slurm federation can each list a job under the same id, and each keeps its row. */
    private Task withOwnKey(Task task) {
        if (!list.has(task.key())) {
            return task;
        }
        repeatedIds.add(task.id());
        return TaskBuilder.builder(task)
                .key(task.key() + "#" + repeatsOfKey.merge(task.key(), 1, Integer::sum))
                .build();
    }

    /** Ids are reused, so the submit time is part of the key. */
    static String key(String source, String id, @Nullable Instant submitted) {
        return source + "/" + id + "@" + (submitted == null ? 0 : submitted.getEpochSecond());
    }

    private Task task(Fields job, long number) throws MalformedRecord {
        String id = Long.toString(number);
        Instant submitted = interner.optional(job.instant("submit_time"));
        String key = key(source, id, submitted);
        String user = interner.optional(job.text(job.text("user_name") == null ? "user_id" : "user_name"));
        String account = interner.optional(job.text("account"));
        ArrayPlace place = ArrayPlace.of(job);
        JobState words = new JobState(job.words("job_state"));
        TaskState state = words.state();
        String reason = interner.optional(job.text("state_reason"));

        TaskBuilder task = Task.of(key, id, interner.text(requireNonNullElse(job.text("name"), "")), TaskKind.HPC)
                .jobId(id)
                .participant(participant)
                .tenant(account == null ? user : account)
                .user(user)
                .queue(interner.optional(job.text("partition")))
                .qos(interner.optional(job.text("qos")))
                .reservation(interner.optional(job.text("resv_name")))
                .priority(state == TaskState.PENDING ? interner.optional(job.number("priority")) : null)
                .state(state)
                .rawState(interner.optional(words.raw()))
                .reason("None".equals(reason) ? null : reason)
                .held(state == TaskState.PENDING && held(job, reason))
                .submitted(submitted)
                .spec(spec(job, new OutputPaths(job, number, place)))
                .origins(List.of(new Origin(source, id)));
        JobTimes.fill(task, job, words, clock.instant());
        // Many jobs have the same limit and start, and 100,000 copies of each would be felt in the heap.
        task.wallSeconds(interner.optional(task.wallSeconds()))
                .started(interner.optional(task.started()))
                .elapsedFrom(interner.optional(task.elapsedFrom()));
        fillResources(task, job, state);
        if (place != null) {
            task.arrayId(place.id());
        }
        if (cancelledWhileWaiting(task)) {
            task.started(null);
        } else if (state.finished()) {
            fillExit(task, job);
        } else if (place != null) {
            task.count(place.count()).countAtLeast(place.countAtLeast());
        }
        return task.build();
    }

    /** Slurm gives such a job exit code 0, and the time of the cancel as its start. Neither is true. */
    private static boolean cancelledWhileWaiting(TaskBuilder task) {
        return task.state() == TaskState.CANCELLED
                && task.hosts().isEmpty()
                && Objects.equals(task.elapsedSeconds(), 0L);
    }

    private static boolean held(Fields job, @Nullable String reason) throws MalformedRecord {
        return (reason != null && reason.startsWith("JobHeld")) || Objects.equals(job.number("priority"), 0L);
    }

    private void fillResources(TaskBuilder task, Fields job, TaskState state) throws MalformedRecord {
        List<String> hosts = interner.hosts(job.text("nodes"));

        // A job that ended before it started may have no "cpus".
        Long cpus = job.number("cpus");
        task.nodes(job.number("node_count"))
                .cpus(cpus == null ? Tres.cpus(job.text("tres_req_str")) : cpus)
                .gpus(JobGpus.count(job))
                .gpuModel(interner.optional(JobGpus.models(job)))
                .sharesGpu(JobGpus.shares(job))
                .hosts(hosts);
        task.memoryBytes(interner.optional(memoryBytes(job, task)));
        if (state == TaskState.RUNNING || state == TaskState.SUSPENDED) {
            task.gpuSlots(JobGpus.slots(job, hosts));
        }
    }

    /** Over all its nodes: what it was given, else what it asked for. */
    private static @Nullable Long memoryBytes(Fields job, TaskBuilder task) throws MalformedRecord {
        Long total = Tres.memoryBytes(job.text("tres_alloc_str"));
        total = total == null ? Tres.memoryBytes(job.text("tres_req_str")) : total;
        total = total == null ? mebibytesEach(job.number("memory_per_node"), task.nodes()) : total;
        return total == null ? mebibytesEach(job.number("memory_per_cpu"), task.cpus()) : total;
    }

    private static @Nullable Long mebibytesEach(@Nullable Long each, @Nullable Long number) {
        return each == null || each == 0 || number == null || number == 0
                ? null
                : (long) ((double) each * number * (1 << 20));
    }

    /** Before v0.0.40 the code is a wait status. A job that a signal ended has no exit code. */
    private static void fillExit(TaskBuilder task, Fields job) throws MalformedRecord {
        Long signal;
        Long code;
        if (job.at("exit_code").isObject() && !Fields.isWrapper(job.at("exit_code"))) {
            signal = job.shortNumber("/exit_code/signal/id");
            code = job.number("/exit_code/return_code");
        } else {
            Long status = job.number("exit_code");
            signal = status == null ? null : status & 127;
            code = status == null ? null : status >> 8;
        }
        if (signal != null && signal != 0) {
            task.exitSignal(signal);
        } else {
            task.exitCode(code);
        }
    }

    private TaskSpec spec(Fields job, OutputPaths paths) throws MalformedRecord {
        String command = job.text("command");
        String stdout = paths.stdout();
        String stderr = paths.ownStderr();
        return TaskSpecBuilder.builder()
                .workDir(interner.optional(job.text("current_working_directory")))
                .command(interner.optional(command))
                .dependency(interner.optional(job.text("dependency")))
                .stdout(stdout)
                .stderr(stderr == null || stderr.equals(stdout) ? stdout : stderr)
                .build();
    }
}
