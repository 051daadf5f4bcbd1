package dev.pcmconsole.app.kit.serving;

import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.model.serving.Instance;
import dev.pcmconsole.model.serving.ServingHealth;
import dev.pcmconsole.model.serving.ServingJob;
import dev.pcmconsole.model.serving.ServingType;
import java.math.BigDecimal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How the values of serving jobs and their pods are shown. */
public record ServingWords(Presenter show) {
    public Shown health(ServingJob job) {
        Mark mark = switch (job.health()) {
            case READY -> Mark.GOOD;
            case DEGRADED -> Mark.WARNING;
            case NOT_READY -> Mark.BAD;
            case STARTING -> Mark.WAITING;
            case STOPPED -> Mark.OFF;
            case UNKNOWN -> Mark.UNKNOWN;
        };
        String raw = job.rawState();
        if (job.health() == ServingHealth.UNKNOWN && raw != null) {
            return Shown.marked(mark, raw);
        }
        boolean scaledAway =
                job.health() == ServingHealth.STOPPED && job.type() != ServingType.INFERENCE && raw == null;
        return Shown.marked(
                mark,
                scaledAway
                        ? show.texts().get("serving.scaledToZero")
                        : show.texts().word(job.health()));
    }

    public Shown instances(ServingJob job) {
        return job.desired() == null
                ? Shown.text(null)
                : Shown.text(number(job.available()) + " / " + number(job.desired()));
    }

    /** A version with its part of the requests, where they are split. */
    public Shown version(ServingJob job) {
        Integer percent = job.trafficPercent();
        boolean split = percent != null && (percent < 100 || job.traffic().size() > 1);
        return Shown.text(job.version())
                .withAside(split ? show.quantity(percent, Unit.PERCENT).text() : "");
    }

    /** Whole cards, or the memory that it has of shared ones. */
    public Shown gpus(ServingJob job) {
        Double shared = job.demand().gpuMemoryGiB();
        Double wanted = job.demand().gpus();
        Double held = job.gpusHeld();
        if (shared != null && shared > 0 && Objects.equals(wanted, 0.0)) {
            return gibibytes(shared);
        }
        if (held == null || held.equals(wanted) || (wanted == null && held == 0)) {
            return show.count(wanted);
        }
        String holds = show.texts().formats().number(held);
        // Shares are not counted among the cards that it wants.
        return Shown.text(
                wanted == null || wanted == 0
                        ? holds
                        : show.texts()
                                .get(
                                        "tasks.heldOfWanted",
                                        holds,
                                        show.count(wanted).text()));
    }

    /** A pod with no limit may use any amount, so 0 would mislead. */
    public Shown cpus(ServingJob job) {
        Double cpus = job.demand().cpus();
        if (cpus != null && cpus == 0 && !job.instances().isEmpty()) {
            return Shown.NOTHING.withAside(show.texts().get("serving.noLimit"));
        }
        return Shown.text(
                cpus == null
                        ? null
                        : BigDecimal.valueOf(cpus).stripTrailingZeros().toPlainString());
    }

    public Shown gibibytes(@Nullable Double count) {
        return show.quantity(count == null ? null : count * (1L << 30), Unit.BYTES);
    }

    public Shown status(Instance pod) {
        Mark mark = switch (pod.status()) {
            case "Running" -> pod.ready() ? Mark.GOOD : Mark.WARNING;
            case "Completed", "Succeeded" -> Mark.DONE;
            case "Terminating" -> Mark.OFF;
            case "Pending", "ContainerCreating", "PodInitializing" -> Mark.WAITING;
            case "Unknown" -> Mark.UNKNOWN;
            default -> pod.status().matches("Init:\\d+/\\d+") ? Mark.WAITING : Mark.BAD;
        };
        return Shown.marked(mark, pod.status());
    }

    private String number(@Nullable Long count) {
        return show.texts().formats().number(count);
    }
}
