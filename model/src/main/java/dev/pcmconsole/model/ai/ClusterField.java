package dev.pcmconsole.model.ai;

/** What an operator can set in a cluster's record. */
public enum ClusterField {
    NAME("name"),
    NICKNAME("nickname"),
    DESCRIPTION("description"),
    SERVER("server"),
    MONITOR_SERVER("monitorServer"),
    REGION("region"),
    LOCATION("location"),
    PROJECT_ID("projectId"),
    VERSION("version"),
    LABEL("label"),
    AUTH_TYPE("authType"),
    USERNAME("username"),
    PASSWORD("password"),
    TOKEN("token"),
    AK("ak"),
    SK("sk");

    private final String key;

    ClusterField(String key) {
        this.key = key;
    }

    /** Its name in the coordinator's record. */
    public String key() {
        return key;
    }

    public boolean secret() {
        return this == PASSWORD || this == TOKEN || this == AK || this == SK;
    }
}
