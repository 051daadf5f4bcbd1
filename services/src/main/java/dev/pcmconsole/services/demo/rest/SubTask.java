package dev.pcmconsole.services.demo.rest;

import dev.pcmconsole.services.demo.plan.Ids;
import dev.pcmconsole.services.demo.plan.SiteKind;
import dev.pcmconsole.services.demo.plan.SitePlan;
import dev.pcmconsole.services.demo.world.Job;
import dev.pcmconsole.services.demo.world.PlannedRun;

/** The job that does a task's work on one cluster, as it was at {@code now}. */
record SubTask(SitePlan plan, Job job, long now) {
    long id() {
        return Ids.task(plan.index(), job.id()) + 5_000_000_000L;
    }

    /** AI and HPC back ends have their own words. */
    String status() {
        boolean ai = plan.kind() == SiteKind.AI;
        String waiting = ai ? "Waiting" : "Pending";
        return switch (job.state()) {
            case PENDING -> job.plannedRun().role() == PlannedRun.Role.ONCE && job.eligible() > now ? "Saved" : waiting;
            case RUNNING -> "Running";
            case COMPLETED -> ai ? "Succeeded" : "Completed";
            case FAILED -> "Failed";
            case TIMEOUT -> ai ? "Failed" : "Timeout";
            case CANCELLED -> ai ? "Stopped" : "Cancelled";
        };
    }

    String remark() {
        return switch (job.state()) {
            case FAILED -> "exit code " + job.exitCode();
            case TIMEOUT -> "the time limit was reached";
            case PENDING, RUNNING, COMPLETED, CANCELLED -> "";
        };
    }
}
