package dev.pcmconsole.services.demo.world;

/** How long a job will run and how it will end, unless an operator cancels it. */
public record PlannedRun(int seconds, JobState outcome, Role role) {
    /** The part that a job plays in the demo. */
    public enum Role {
        /** Replaced by a new job when it ends. */
        BACKGROUND,
        ONCE,
        OVERHEATS,
        GOES_IDLE,
        AWAITS_DELETION
    }

    static PlannedRun endless(Role role) {
        return new PlannedRun(Integer.MAX_VALUE, JobState.COMPLETED, role);
    }

    PlannedRun once() {
        return new PlannedRun(seconds, outcome, Role.ONCE);
    }
}
