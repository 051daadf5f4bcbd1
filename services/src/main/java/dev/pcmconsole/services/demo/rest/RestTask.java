package dev.pcmconsole.services.demo.rest;

import dev.pcmconsole.services.demo.plan.SiteKind;
import dev.pcmconsole.services.demo.world.JobState;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** A task of the coordinator, with one sub-task for each cluster that it runs on. */
record RestTask(long id, String description, int strategy, List<SubTask> parts) {
    /** A task takes the first of these states that any of its sub-tasks has. */
    private static final List<JobState> PRECEDENCE = List.of(
            JobState.RUNNING,
            JobState.PENDING,
            JobState.FAILED,
            JobState.TIMEOUT,
            JobState.CANCELLED,
            JobState.COMPLETED);

    SubTask leading() {
        return Collections.min(
                parts,
                Comparator.comparingInt(part -> PRECEDENCE.indexOf(part.job().state())));
    }

    String name() {
        return parts.get(0).job().spec().name();
    }

    SiteKind kind() {
        return parts.get(0).plan().kind();
    }

    long submitted() {
        return parts.get(0).job().submitted();
    }

    long started() {
        return parts.stream()
                .mapToLong(part -> part.job().started())
                .filter(time -> time > 0)
                .min()
                .orElse(0);
    }

    long ended() {
        boolean over = leading().job().state().finished();
        return over ? parts.stream().mapToLong(part -> part.job().ended()).max().orElse(0) : 0;
    }

    long elapsed() {
        return started() == 0 ? 0 : (ended() == 0 ? leading().now() : ended()) - started();
    }

    String status() {
        return switch (leading().job().state()) {
            case COMPLETED -> "Succeeded";
            case TIMEOUT -> "Failed";
            case PENDING, RUNNING, FAILED, CANCELLED -> leading().status();
        };
    }

    /** The fields that the list and the details have in common. */
    RestOut writeSummary(RestOut out) {
        return out.text("name", name())
                .text("description", description)
                .number("strategy", strategy)
                .number("synergyStatus", parts.size() > 1 ? 1 : 0)
                .time("startTime", started())
                .time("endTime", ended())
                .text("taskTypeDict", kind() == SiteKind.AI ? "training" : "batch")
                .id("adapterTypeDict", Long.parseLong(kind().digit()));
    }
}
