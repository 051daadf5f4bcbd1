package dev.pcmconsole.services.demo.net;

import java.util.Set;

/**
 * The variant of the coordinator that the demo's servers play. It is {@code DemoOptions} in this package's own types, so
 * that the servers need not depend on the package that starts them.
 */
public record Variant(Set<Quirk> quirks, SubmitFormat submitFormat, Set<String> absentRoutes, int maxPageSize) {
    /** Each is described at the {@code DemoSwitch} of the same name. */
    public enum Quirk {
        GRPC_CODE_ZERO,
        GRPC_TYPE_AS_DIGIT,
        GRPC_HEARTBEAT_IN_MILLIS,
        GRPC_ID_IN_ID_FIELD,
        REST_ERRORS_AS_200,
        REST_ERRORS_AS_TEXT,
        REST_MESSAGE_KEY,
        REST_IDS_AS_NUMBERS,
        REST_SUBMIT_ID_AS_STRING,
        REST_OMIT_EMPTY,
        REST_ZONELESS_TIMES,
        REST_FLAT_RESOURCES,
        REST_RESOURCES_NEED_TYPE,
        REST_ONE_CLUSTER_FAILS,
        REST_GROUPED_INSTANCES,
        REST_DETAILS_BY_NAME,
        REST_NESTED_HPC_PAYLOADS,
        REST_CODE_UNDER_ALGORITHMS,
        REST_HIDE_SECRETS,
        REST_SIGN_IN,
        REST_JOB_SIZES,
        REST_LATE_TASKS,
        REST_FAILED_TWINS
    }

    public enum SubmitFormat {
        MARCH_2024,
        JUNE_2024,
        YEAR_2025
    }

    public boolean has(Quirk quirk) {
        return quirks.contains(quirk);
    }
}
