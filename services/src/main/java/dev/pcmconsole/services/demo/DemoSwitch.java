package dev.pcmconsole.services.demo;

/** One way in which a real coordinator may differ from the demo's usual behaviour. */
public enum DemoSwitch {
    /** Success is {@code code} 0 instead of 200. */
    GRPC_CODE_ZERO,
    /** A participant's type is "0", "1" or "2" instead of a word. */
    GRPC_TYPE_AS_DIGIT,
    /** Heartbeat times are milliseconds instead of seconds. */
    GRPC_HEARTBEAT_IN_MILLIS,
    /** A listed participant's id is in {@code id}, and {@code participantId} is zero. */
    GRPC_ID_IN_ID_FIELD,
    /** An error is a JSON body with HTTP status 200 instead of 400. */
    REST_ERRORS_AS_200,
    /** An error is plain text with HTTP status 400. This wins over {@link #REST_ERRORS_AS_200}. */
    REST_ERRORS_AS_TEXT,
    /** The envelope's text is under {@code message} instead of {@code msg}. */
    REST_MESSAGE_KEY,
    /** Listed ids, and a task's adapter type, are numbers instead of strings. */
    REST_IDS_AS_NUMBERS,
    /** An HPC submit answers with the task's id as a string instead of a number. */
    REST_SUBMIT_ID_AS_STRING,
    /** Empty lists are left out instead of being null, and so are zeros and empty strings. */
    REST_OMIT_EMPTY,
    /** Times have no zone instead of being RFC 3339, and an unset one is the year 1 instead of empty. */
    REST_ZONELESS_TIMES,
    /** Every cluster lists its capacity, as bare usages. Usually some list job sizes instead. */
    REST_FLAT_RESOURCES,
    /** {@code queryResources} demands a {@code type}. */
    REST_RESOURCES_NEED_TYPE,
    /** The second cluster's resource spec is an error message. */
    REST_ONE_CLUSTER_FAILS,
    /** Inference instances come in groups. */
    REST_GROUPED_INSTANCES,
    /** Task details are looked up by {@code name} instead of {@code id}. */
    REST_DETAILS_BY_NAME,
    /** The HPC routes wrap their payload in a second envelope inside {@code data}. */
    REST_NESTED_HPC_PAYLOADS,
    /** Algorithm code is under {@code algorithms} instead of {@code code}. */
    REST_CODE_UNDER_ALGORITHMS,
    /** Cluster records come without their four secrets, which an update then blanks. */
    REST_HIDE_SECRETS,
    /** The connection has a user and a password. A token lasts two hours, and a bad one is HTTP 200 with code 401. */
    REST_SIGN_IN,
    /** Every cluster lists job sizes, as nested entries. This wins over {@link #REST_FLAT_RESOURCES}. */
    REST_JOB_SIZES,
    /** A submitted task is listed only after a minute, unless it has failed. */
    REST_LATE_TASKS,
    /** Each submit also leaves a failed task of the same name. */
    REST_FAILED_TWINS
}
