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
    GRPC_ID_IN_ID_FIELD
}
