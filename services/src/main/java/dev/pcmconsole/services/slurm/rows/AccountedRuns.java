package dev.pcmconsole.services.slurm.rows;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskBuilder;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.model.task.TaskRun;
import dev.pcmconsole.model.task.TaskSpec;
import dev.pcmconsole.model.task.TaskSpecBuilder;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.slurm.transport.RecordKind;
import dev.pcmconsole.services.slurm.transport.RecordSink;
import dev.pcmconsole.services.source.Skipped;
import java.math.BigInteger;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the jobs of one reply of slurmdbd into runs. Its records have other names than the controller's. */
public final class AccountedRuns implements RecordSink {
    private static final Set<String> FIELDS = Set.of(("job_id name user account partition qos state time exit_code tres"
                    + " array nodes reservation working_directory stdout stderr stdout_expanded stderr_expanded steps")
            .split(" "));
    private static final Pattern MASK = Pattern.compile("0x\\p{XDigit}{1,65536}");

    private final String source;
    private final ParticipantRef participant;
    private final boolean recordsGpus;
    private final Skipped skipped;
    private final Interner interner = new Interner();
    private final Map<String, TaskRun> runs = new LinkedHashMap<>();

    public AccountedRuns(String source, boolean recordsGpus, Skipped skipped) {
        this.source = source;
        this.participant = ParticipantRef.direct(source);
        this.recordsGpus = recordsGpus;
        this.skipped = skipped;
    }

    @Override
    public RecordKind kind() {
        return RecordKind.JOB;
    }

    @Override
    public boolean wants(String field) {
        return FIELDS.contains(field);
    }

    @Override
    public void take(ObjectNode record) {
        try {
            TaskRun run = run(new Fields(record, FIELDS));
            runs.put(run.task().key(), run);
        } catch (MalformedRecord malformed) {
            skipped.add(malformed.field());
        }
    }

    public List<TaskRun> runs() {
        return List.copyOf(runs.values());
    }

    private TaskRun run(Fields job) throws MalformedRecord {
        Long number = job.number("job_id");
        Instant submitted = job.instant("/time/submission");
        if (number == null || number == 0 || submitted == null) {
            String field = submitted == null ? "/time/submission" : "job_id";
            throw new MalformedRecord(field, job.at(field));
        }
        String id = number.toString();
        String user = interner.optional(job.text("user"));
        String account = interner.optional(job.text("account"));
        String nodes = job.text("nodes");
        ArrayPlace place = arrayPlace(job);
        List<TaskRun.Step> steps = AccountedSteps.of(job);
        TaskBuilder task = Task.of(
                        JobMapper.key(source, id, submitted),
                        id,
                        interner.text(requireNonNullElse(job.text("name"), "")),
                        TaskKind.HPC)
                .jobId(id)
                .arrayId(place == null ? null : place.id())
                .participant(participant)
                .tenant(account == null ? user : account)
                .user(user)
                .queue(interner.optional(job.text("partition")))
                .qos(interner.optional(job.text("qos")))
                // v0.0.38 has a number there that means nothing.
                .reservation(
                        job.at("/reservation/name").isTextual()
                                ? interner.optional(job.text("/reservation/name"))
                                : null)
                .submitted(submitted)
                .ended(job.instant("/time/end"))
                .elapsedSeconds(job.number("/time/elapsed"))
                .wallSeconds(interner.optional(job.limit("/time/limit", 60)))
                .hosts(interner.hosts("None assigned".equals(nodes) ? null : nodes))
                .measured(AccountedSteps.sum(steps))
                .archived(true)
                .origins(List.of(new Origin(source, id)));
        // Some releases give a job that never ran the time of its cancel as its start.
        task.started(task.hosts().isEmpty() ? null : job.instant("/time/start"));
        fillOutcome(task, job);
        fillResources(task, job);
        return new TaskRun(task.spec(spec(job, task, number, place)).build(), steps);
    }

    /** A requeued run reads as PENDING, though it is over. Its job's outcome is that of a later run. */
    private void fillOutcome(TaskBuilder task, Fields job) throws MalformedRecord {
        JobState words = new JobState(job.words("/state/current"));
        boolean continued = task.ended() != null
                && !words.state().finished()
                && !words.words().isEmpty();
        task.state(continued ? TaskState.UNKNOWN : words.state())
                .rawState(interner.optional(
                        continued ? words.words().get(words.words().size() - 1) : words.raw()));
        if (task.state().finished() && task.started() != null) {
            AccountedSteps.Exit exit = AccountedSteps.exit(job, task.state() == TaskState.SUCCEEDED);
            task.exitCode(exit.code()).exitSignal(exit.signal());
        }
    }

    private void fillResources(TaskBuilder task, Fields job) {
        JsonNode given = job.at("/tres/allocated");
        JsonNode tres = given.isEmpty() ? job.at("/tres/requested") : given;
        Long mebibytes = AccountedSteps.count(tres, "mem", "");
        Long gpus = AccountedSteps.count(tres, "gres", "gpu");
        task.nodes(AccountedSteps.count(tres, "node", ""))
                .cpus(interner.optional(AccountedSteps.count(tres, "cpu", "")))
                .memoryBytes(mebibytes == null ? null : interner.optional(mebibytes << 20))
                .gpus(gpus == null && recordsGpus && !tres.isEmpty() ? Long.valueOf(0) : gpus);
    }

    /** Accounting has the paths from 24.05 on. They are put under the controller's names, whose patterns are the same. */
    private TaskSpec spec(Fields job, TaskBuilder task, long id, @Nullable ArrayPlace place) throws MalformedRecord {
        String folder = interner.optional(job.text("working_directory"));
        OutputPaths paths = new OutputPaths(
                new Fields(Json.MAPPER
                        .createObjectNode()
                        .put("current_working_directory", folder)
                        .put("standard_output", job.text("stdout"))
                        .put("standard_error", job.text("stderr"))
                        .put("stdout_expanded", job.text("stdout_expanded"))
                        .put("stderr_expanded", job.text("stderr_expanded"))
                        .put("user_name", task.user())
                        .put("name", task.name())
                        .put(
                                "batch_host",
                                task.hosts().isEmpty() ? null : task.hosts().get(0))),
                id,
                place);
        String stdout = paths.stdout();
        String stderr = paths.ownStderr();
        return TaskSpecBuilder.builder()
                .workDir(folder)
                .stdout(stdout)
                .stderr(stderr == null || stderr.equals(stdout) ? stdout : stderr)
                .build();
    }

    private static @Nullable ArrayPlace arrayPlace(Fields job) throws MalformedRecord {
        Long array = job.number("/array/job_id");
        Long index = job.number("/array/task_id");
        String waiting = job.text("/array/task");
        if (array == null || array == 0 || (index == null && waiting == null)) {
            return null;
        }
        return waiting == null || index != null
                ? new ArrayPlace(array, index, null)
                : new ArrayPlace(array, null, MASK.matcher(waiting).matches() ? indexes(waiting) : waiting);
    }

    /** The tasks that never started come as a bit mask, such as {@code 0x2F} for {@code 0-3,5}. */
    private static String indexes(String mask) {
        BigInteger bits = new BigInteger(mask.substring(2), 16);
        StringJoiner ranges = new StringJoiner(",");
        int first = -1;
        for (int bit = 0; bit <= bits.bitLength(); bit++) {
            if (bits.testBit(bit)) {
                first = first < 0 ? bit : first;
            } else if (first >= 0) {
                ranges.add(first == bit - 1 ? Integer.toString(first) : first + "-" + (bit - 1));
                first = -1;
            }
        }
        return ranges.toString();
    }
}
