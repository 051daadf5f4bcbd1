package dev.pcmconsole.services.config;

import dev.pcmconsole.model.Message;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A mistake in the configuration, with its place. */
public final class ConfigException extends Exception {
    private static final long serialVersionUID = 1;

    private final transient Message reason;
    private final transient @Nullable WrongValue wrongValue;

    /** A key that is there but holds a mistake, for a form to show beside that key's field. */
    public record WrongValue(String key, Message problem) {}

    ConfigException(Message reason) {
        this(reason, null);
    }

    ConfigException(Message reason, @Nullable WrongValue wrongValue) {
        super(reason.key());
        this.reason = reason;
        this.wrongValue = wrongValue;
    }

    static ConfigException atLine(Path file, long line, Message problem) {
        return new ConfigException(Message.of("config.atLine", file.toString(), String.valueOf(line), problem));
    }

    public Message reason() {
        return reason;
    }

    public Optional<WrongValue> wrongValue() {
        return Optional.ofNullable(wrongValue);
    }
}
