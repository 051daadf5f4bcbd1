package dev.pcmconsole.model.action;

import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.Message;
import java.util.List;

/** A write, as an immutable record of what the operator asked for. Its targets are kept apart from it. */
public interface Action {
    /** Its name in the audit log, such as {@code task.cancel}. Stored logs hold it, so it must never change. */
    String id();

    /** What it does, as a heading: "Cancel task". */
    Message title();

    /** What the audit log keeps of it. Never a secret, a script or the value of an environment variable. */
    default List<Fact> details() {
        return List.of();
    }
}
