package dev.pcmconsole.model;

/** Names a participant from another row. Only the key identifies it: many clusters share a name. */
public record ParticipantRef(String key, String name) {
    public static ParticipantRef ofCoordinator(String connection, String id, String name) {
        return new ParticipantRef(connection + "/" + id, name);
    }

    /** The participant that a direct connection stands for, until the merge finds it another. */
    public static ParticipantRef direct(String name) {
        return new ParticipantRef(name, name);
    }
}
