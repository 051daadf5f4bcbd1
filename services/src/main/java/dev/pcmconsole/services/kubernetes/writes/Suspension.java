package dev.pcmconsole.services.kubernetes.writes;

import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The ways in which Kubernetes and its operators suspend a workload, and the kinds that use each. */
enum Suspension {
    FIELD(
            ApiKind.JOB,
            ApiKind.CRON_JOB,
            ApiKind.JOB_SET,
            ApiKind.TRAIN_JOB,
            ApiKind.RAY_CLUSTER,
            ApiKind.RAY_JOB,
            ApiKind.RAY_SERVICE),
    RUN_POLICY(
            ApiKind.TF_JOB,
            ApiKind.PYTORCH_JOB,
            ApiKind.MPI_JOB,
            ApiKind.XGBOOST_JOB,
            ApiKind.PADDLE_JOB,
            ApiKind.JAX_JOB),
    NOTEBOOK_ANNOTATION(ApiKind.NOTEBOOK),
    KSERVE_ANNOTATION(ApiKind.KSERVE),
    VOLCANO_COMMAND(ApiKind.VOLCANO_JOB);

    @SuppressWarnings("ImmutableEnumChecker")
    private final Set<ApiKind> kinds;

    Suspension(ApiKind... kinds) {
        this.kinds = Set.of(kinds);
    }

    static Optional<Suspension> of(ApiKind kind) {
        return Stream.of(values()).filter(way -> way.kinds.contains(kind)).findFirst();
    }

    /** Kueue sets these fields itself, and would undo a change to them. A CronJob's runs are queued, and not the CronJob. */
    static boolean mayBeKueues(ApiKind kind) {
        return kind != ApiKind.CRON_JOB && (FIELD.kinds.contains(kind) || RUN_POLICY.kinds.contains(kind));
    }

    /** Adds what makes the object suspended, or not, unless it is so already. */
    void fill(Patch patch, boolean suspends, Instant now) {
        switch (this) {
            case FIELD -> setFlag(patch, "/spec/suspend", suspends);
            case RUN_POLICY -> setFlag(patch, "/spec/runPolicy/suspend", suspends);
            case NOTEBOOK_ANNOTATION -> {
                String stopped = "/metadata/annotations/kubeflow-resource-stopped";
                // Only its presence counts.
                if (!suspends) {
                    patch.remove(stopped);
                } else if (patch.object().at(stopped).isMissingNode()) {
                    patch.set(stopped, now.truncatedTo(ChronoUnit.SECONDS).toString());
                }
            }
            case KSERVE_ANNOTATION -> {
                String stop = "/metadata/annotations/serving.kserve.io~1stop";
                if (suspends) {
                    patch.set(stop, "true");
                } else {
                    patch.remove(stop);
                }
            }
            case VOLCANO_COMMAND -> throw new IllegalStateException("A Volcano job has no field for this");
        }
    }

    private static void setFlag(Patch patch, String pointer, boolean value) {
        if (patch.object().at(pointer).asBoolean() != value) {
            patch.set(pointer, BooleanNode.valueOf(value));
        }
    }
}
