package dev.pcmconsole.services.pcmgrpc;

import static dev.pcmconsole.services.pcm.WireValues.joined;
import static dev.pcmconsole.services.pcm.WireValues.positive;
import static dev.pcmconsole.services.pcm.WireValues.text;
import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.MessageOrBuilder;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.task.CoordinatorStates;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskBuilder;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.model.task.TaskSpecBuilder;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.pcm.WireTimes;
import dev.pcmconsole.services.pcm.WireValues;
import dev.pcmconsole.services.pcmwire.AiInfo;
import dev.pcmconsole.services.pcmwire.CloudInfo;
import dev.pcmconsole.services.pcmwire.HpcInfo;
import dev.pcmconsole.services.pcmwire.InfoListResp;
import dev.pcmconsole.services.secret.Redactor;
import dev.pcmconsole.services.source.Repeats;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the rows of one participant's tasks. A number that is 0 on the wire was not reported, and becomes null. */
final class TaskRows {
    private final ZoneId zone;
    private final Redactor redactor;

    /** A row beside the record that it was made from. */
    record Entry(Task row, MessageOrBuilder record) {}

    /** A row that still lacks its key. {@code identity} is null for a record with no id of any kind. */
    private record Draft(TaskBuilder row, @Nullable String identity, MessageOrBuilder record) {}

    TaskRows(ZoneId zone, Redactor redactor) {
        this.redactor = redactor;
        this.zone = zone;
    }

    List<Entry> of(Site site, InfoListResp reply, List<Task> earlier, Findings findings) {
        List<Draft> drafts = new ArrayList<>();
        reply.getHpcInfoListList().forEach(task -> drafts.add(hpc(task)));
        reply.getAiInfoListList().forEach(task -> drafts.add(ai(task)));
        reply.getCloudInfoListList().forEach(task -> drafts.add(cloud(task)));

        List<Draft> sound = new ArrayList<>();
        List<TaskKeys.Claim> claims = new ArrayList<>();
        for (Draft draft : drafts) {
            if (draft.identity() == null) {
                findings.skipped(
                        "InfoList", "taskId = 0, participant = " + site.ref().name());
            } else {
                sound.add(draft);
                claims.add(new TaskKeys.Claim(
                        site.ref().key() + "/" + draft.identity(), draft.row().jobId()));
            }
        }
        List<String> keys = TaskKeys.assign(claims, earlier);
        String source = site.origin().source();
        List<Entry> entries = new ArrayList<>();
        for (int i = 0; i < sound.size(); i++) {
            String key = keys.get(i);
            Task row = sound.get(i)
                    .row()
                    .key(key)
                    .participant(site.ref())
                    .origins(List.of(new Origin(source, key)))
                    .build();
            entries.add(new Entry(row, sound.get(i).record()));
        }
        return entries;
    }

    private Draft hpc(HpcInfo task) {
        TaskBuilder row = common(TaskKind.HPC, task.getTaskId(), task.getJobId(), task.getName());
        progress(row, task.getStatus(), task.getStartTime(), task.getRunningTime(), task.getResult());
        long exitCode = Integer.toUnsignedLong(task.getExitCode());
        Long allocated = positive(Integer.toUnsignedLong(task.getAllocNodes()));
        Long asked = positive(requireNonNullElse(WireValues.count(task.getNNode()), 0L));
        row.tenant(shared(task.getAccount()))
                .queue(shared(task.getQueue()))
                .exitCode(exitCode != 0 || row.state() == TaskState.SUCCEEDED ? exitCode : null)
                .wallSeconds(WireTimes.wallTime(task.getWallTime()))
                .nodes(allocated == null ? asked : allocated)
                .cpus(Repeats.sharedOrNull(positive(Integer.toUnsignedLong(task.getAllocCpu()))))
                .spec(TaskSpecBuilder.builder()
                        .workDir(shared(task.getWorkDir()))
                        .command(shared(task.getCmdScript()))
                        .stdout(text(task.getStdOutFile()))
                        .stderr(text(
                                task.getStdErrFile().equals(task.getStdOutFile())
                                        ? task.getStdOutFile()
                                        : task.getStdErrFile()))
                        .application(shared(task.getAppName().isBlank() ? task.getAppType() : task.getAppName()))
                        .build());
        return new Draft(row, identity(row, task.getName()), task);
    }

    private Draft ai(AiInfo task) {
        TaskBuilder row = common(TaskKind.AI, task.getTaskId(), task.getJobId(), task.getName());
        progress(row, task.getStatus(), task.getStartTime(), task.getRunningTime(), task.getResult());
        row.submitted(WireTimes.instant(task.getCreateTime(), zone))
                .spec(TaskSpecBuilder.builder()
                        .command(text(task.getCommand()))
                        .image(text(task.getImageUrl()))
                        .flavor(shared(task.getFlavorId()))
                        .build());
        return new Draft(row, identity(row, task.getName()), task);
    }

    private Draft cloud(CloudInfo task) {
        long id = task.getTaskId() == 0 ? task.getId() : task.getTaskId();
        TaskBuilder row = common(TaskKind.CLOUD, id, "", task.getName());
        progress(row, task.getStatus(), task.getStartTime(), task.getRunningTime(), task.getResult());
        row.spec(TaskSpecBuilder.builder()
                .namespace(shared(task.getNamespace()))
                .workload(joined(task.getApiVersion(), task.getKind()))
                .build());
        String part = task.getId() == 0
                ? task.getKind() + "/" + task.getNamespace() + "/" + task.getName()
                : Long.toString(task.getId());
        return new Draft(row, identity(row, part), task);
    }

    private static TaskBuilder common(TaskKind kind, long taskId, String reportedJobId, String name) {
        String jobId = reportedJobId.strip().equals("0") ? null : text(reportedJobId);
        String id = jobId == null ? Long.toString(taskId) : jobId;
        return Task.of("", id, requireNonNullElse(shared(name), id), kind)
                .jobId(jobId)
                .coordinatorId(taskId == 0 ? null : Long.toString(taskId));
    }

    private void progress(TaskBuilder row, String status, String startTime, long runningTime, String result) {
        row.state(CoordinatorStates.of(status))
                .rawState(shared(status))
                .held(status.strip().equalsIgnoreCase("statH"))
                .started(WireTimes.instant(startTime, zone))
                .elapsedSeconds(positive(runningTime))
                .reason(shared(result));
    }

    /** Leaves the job id out where it can, since a task gets that only when a scheduler takes it. */
    private @Nullable String identity(TaskBuilder row, String name) {
        // The identity becomes the row's key and origin, so a name with a secret in it goes in as its hash.
        String part = redactor.rowText(name).equals(name) ? name : Integer.toHexString(name.hashCode());
        String id = row.coordinatorId() == null ? row.jobId() : row.coordinatorId();
        return id == null ? null : Names.of(row.kind()) + "/" + id + "/" + part;
    }

    /** Shares one string among the thousands of rows that repeat a word. */
    private static @Nullable String shared(String reported) {
        return reported.isBlank() ? null : Repeats.shared(reported.strip());
    }
}
