package dev.pcmconsole.services.demo.world;

import dev.pcmconsole.services.demo.plan.Noise;
import java.math.BigDecimal;

/** What a job has printed by some moment. Lines are computed, and a later log always begins with the earlier one. */
public record JobLog(Job job, int instance, long now) {
    private static final int SECONDS_PER_LINE = 5;
    private static final String GREEN = "\u001b[32m";
    private static final String YELLOW = "\u001b[33m";
    private static final String RED = "\u001b[1;31m";
    private static final String PLAIN = "\u001b[0m";

    /** A job prints two lines as it starts, and one more as it ends. */
    public long lines() {
        return job.started() == 0
                ? 0
                : 2 + job.elapsed(now) / SECONDS_PER_LINE + (job.state().finished() ? 1 : 0);
    }

    /** The text from the given line on. */
    public String from(long first) {
        StringBuilder text = new StringBuilder();
        for (long line = first; line < lines(); line++) {
            boolean last = job.state().finished() && line == lines() - 1;
            long time = last ? job.ended() : job.started() + Math.max(0, line - 1) * SECONDS_PER_LINE;
            text.append(Times.zoneless(time))
                    .append(' ')
                    .append(last ? ending() : line(line))
                    .append('\n');
        }
        return text.toString();
    }

    /** What it wrote to standard error. */
    public String errors() {
        return job.state().finished() && job.state() != JobState.COMPLETED ? ending() + "\n" : "";
    }

    private String line(long line) {
        JobSpec spec = job.spec();
        String info = GREEN + "INFO" + PLAIN + "  ";
        if (line == 0) {
            return info + "starting " + spec.name() + " for " + spec.user() + ", instance " + instance;
        }
        if (line == 1) {
            return info + spec.program() + " has " + spec.cpus() + " cores and " + spec.gpus() + " GPUs";
        }
        double noise = Noise.signed(job.id() + instance, line);
        if (noise > 0.96) {
            return YELLOW + "WARN" + PLAIN + "  reading input took " + Math.round(noise * 1900) + " ms";
        }
        if (line % 60 == 0) {
            return info + "saved checkpoint-" + line / 60;
        }
        double error = (0.3 + 60.0 / (line + 20)) * (1 + 0.04 * noise);
        return info + "step " + 20 * (line - 1) + (spec.gpus() > 0 ? "  loss " : "  residual ")
                + BigDecimal.valueOf(Math.round(error * 10_000), 4) + "  " + Math.round(410 + 25 * noise) + " items/s";
    }

    private String ending() {
        String error = RED + "ERROR" + PLAIN + " ";
        return switch (job.state()) {
            case FAILED ->
                error + (job.spec().gpus() > 0 ? "CUDA out of memory" : "the solver diverged") + ", exit code "
                        + job.exitCode();
            case TIMEOUT -> error + "stopped at the time limit";
            case CANCELLED -> error + "cancelled";
            case COMPLETED, PENDING, RUNNING ->
                GREEN + "DONE" + PLAIN + "  results are in " + job.spec().workDir();
        };
    }
}
