package dev.pcmconsole.services.demo.grpc;

import dev.pcmconsole.services.demo.plan.Ids;
import dev.pcmconsole.services.demo.plan.SiteKind;
import dev.pcmconsole.services.demo.world.Job;
import dev.pcmconsole.services.demo.world.JobState;
import dev.pcmconsole.services.demo.world.Site;
import dev.pcmconsole.services.demo.world.SiteView;
import dev.pcmconsole.services.pcmwire.AiInfo;
import dev.pcmconsole.services.pcmwire.ApplyInfo;
import dev.pcmconsole.services.pcmwire.ApplyListResp;
import dev.pcmconsole.services.pcmwire.CloudInfo;
import dev.pcmconsole.services.pcmwire.HpcInfo;
import dev.pcmconsole.services.pcmwire.InfoListResp;
import dev.pcmconsole.services.pcmwire.SyncInfoReq;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The coordinator's sub-tasks: the sites' unfinished jobs, with any changes that clients have written to them. */
final class SubTasks {
    private static final Map<String, JobState> FINAL_STATUSES = Map.of(
            "Succeeded", JobState.COMPLETED,
            "Completed", JobState.COMPLETED,
            "Failed", JobState.FAILED,
            "Deleted", JobState.CANCELLED);

    /** The changes that a client wrote to a task. */
    private record Note(String status, String startTime, long runningTime, String result) {}

    private final Map<Long, Site> sites = new LinkedHashMap<>();
    private final Map<Long, Map<Long, Note>> notesBySite = new ConcurrentHashMap<>();

    SubTasks(List<Site> participants) {
        participants.forEach(site -> sites.put(site.plan().id(), site));
    }

    InfoListResp list(long participantId) {
        Site site = sites.get(participantId);
        if (site == null) {
            return InfoListResp.getDefaultInstance();
        }
        SiteView view = site.view();
        TaskMessages messages = new TaskMessages(view);
        Map<Long, Note> notes = notes(site);
        InfoListResp.Builder reply = InfoListResp.newBuilder();
        view.unfinished().forEach(job -> {
            Note note = notes.get(job.id());
            switch (view.plan().kind()) {
                case HPC -> reply.addHpcInfoList(overwrite(messages.hpc(job), note));
                case AI -> reply.addAiInfoList(overwrite(messages.ai(job), note));
                case CLOUD -> reply.addCloudInfoList(overwrite(messages.cloud(job), note));
            }
        });
        return reply.build();
    }

    void sync(SyncInfoReq request) {
        Site site = sites.get(request.getParticipantId());
        if (site == null) {
            return;
        }
        request.getHpcInfoListList()
                .forEach(task -> write(
                        site,
                        task.getTaskId(),
                        new Note(task.getStatus(), task.getStartTime(), task.getRunningTime(), task.getResult())));
        request.getAiInfoListList()
                .forEach(task -> write(
                        site,
                        task.getTaskId(),
                        new Note(task.getStatus(), task.getStartTime(), task.getRunningTime(), task.getResult())));
        request.getCloudInfoListList()
                .forEach(task -> write(
                        site,
                        task.getTaskId(),
                        new Note(task.getStatus(), task.getStartTime(), task.getRunningTime(), task.getResult())));
        notes(site).keySet().retainAll(site.view().unfinished().map(Job::id).collect(Collectors.toSet()));
    }

    ApplyListResp takeSaved() {
        return take(TaskMessages.SAVED, (site, job) -> site.hold(job.id(), true));
    }

    ApplyListResp takeDeletions() {
        return take(TaskMessages.WAIT_DELETE, (site, job) -> site.end(job.id(), JobState.CANCELLED));
    }

    private synchronized ApplyListResp take(String status, BiConsumer<Site, Job> consume) {
        ApplyListResp.Builder reply = ApplyListResp.newBuilder();
        for (Site site : sites.values()) {
            if (site.plan().kind() != SiteKind.CLOUD) {
                continue;
            }
            TaskMessages messages = new TaskMessages(site.view());
            for (Job job : messages.site().unfinished().toList()) {
                Note note = notes(site).get(job.id());
                if (status.equals(note == null ? messages.status(job) : note.status())) {
                    notes(site).remove(job.id());
                    consume.accept(site, job);
                    reply.addInfoList(ApplyInfo.newBuilder()
                            .setParticipantName(site.plan().name())
                            .setYamlString(TaskMessages.yaml(job.spec())));
                }
            }
        }
        return reply.build();
    }

    private void write(Site site, long taskId, Note note) {
        long jobId = taskId - Ids.task(site.plan().index(), 0);
        JobState outcome = FINAL_STATUSES.get(note.status());
        if (outcome == null) {
            notes(site).put(jobId, note);
        } else {
            site.end(jobId, outcome);
        }
    }

    private Map<Long, Note> notes(Site site) {
        return notesBySite.computeIfAbsent(site.plan().id(), id -> new ConcurrentHashMap<>());
    }

    private static HpcInfo overwrite(HpcInfo task, @Nullable Note note) {
        return note == null
                ? task
                : task.toBuilder()
                        .setStatus(note.status())
                        .setStartTime(note.startTime())
                        .setRunningTime(note.runningTime())
                        .setResult(note.result())
                        .build();
    }

    private static AiInfo overwrite(AiInfo task, @Nullable Note note) {
        return note == null
                ? task
                : task.toBuilder()
                        .setStatus(note.status())
                        .setStartTime(note.startTime())
                        .setRunningTime(note.runningTime())
                        .setResult(note.result())
                        .build();
    }

    private static CloudInfo overwrite(CloudInfo task, @Nullable Note note) {
        return note == null
                ? task
                : task.toBuilder()
                        .setStatus(note.status())
                        .setStartTime(note.startTime())
                        .setRunningTime(note.runningTime())
                        .setResult(note.result())
                        .build();
    }
}
