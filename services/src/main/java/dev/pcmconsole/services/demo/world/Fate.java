package dev.pcmconsole.services.demo.world;

/** How long a job will run and how it will end, unless someone steps in. */
public record Fate(int seconds, JobState outcome, Role role) {
    /** The part that a job plays in the demo. */
    public enum Role {
        /** Replaced by a new job when it ends. */
        BACKGROUND,
        ONCE,
        OVERHEATS,
        GOES_IDLE,
        AWAITS_DELETION
    }

    static Fate endless(Role role) {
        return new Fate(Integer.MAX_VALUE, JobState.COMPLETED, role);
    }

    Fate once() {
        return new Fate(seconds, outcome, Role.ONCE);
    }
}
