package dev.pcmconsole.services.setup;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.config.ConfigException;
import dev.pcmconsole.services.config.ConfigStore;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.ConnectionBuilder;
import dev.pcmconsole.services.config.Draft;
import dev.pcmconsole.services.doctor.Checkup;
import dev.pcmconsole.services.doctor.Doctor;
import dev.pcmconsole.services.engine.Engine;
import dev.pcmconsole.services.secret.SecretRef;
import dev.pcmconsole.services.secret.SecretStore;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.SourceType;
import dev.pcmconsole.services.ssh.Prompts;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Adds, edits, tests and removes connections, and applies the change to the running engine. Its calls block. */
public final class Setup {
    private final ConfigStore store;
    private final SecretStore secrets;
    private final Engine engine;
    private final Doctor doctor;
    private final List<SourceType> types;
    private volatile Runnable onLeavingDemo = () -> {};
    private volatile boolean leftDemo;

    /** The store holds the operator's own configuration, also while the engine runs on the demo's. */
    public Setup(ConfigStore store, SecretStore secrets, Engine engine, Doctor doctor, List<SourceType> types) {
        this.store = store;
        this.secrets = secrets;
        this.engine = engine;
        this.doctor = doctor;
        this.types = List.copyOf(types);
    }

    public List<SourceType> types() {
        return types;
    }

    public Path file() {
        return store.file();
    }

    /** Whether the engine runs on the file that is edited here. */
    public boolean runsOwn() {
        return engine.config().file().toAbsolutePath().equals(store.file().toAbsolutePath());
    }

    /** Whether a connection was saved while the demo ran. The demo should then be closed, and that file opened. */
    public boolean leftDemo() {
        return leftDemo;
    }

    public void whenDemoIsLeft(Runnable listener) {
        onLeavingDemo = listener;
    }

    /** No I/O. */
    public Optional<Message> refusal() {
        return engine.config().readOnly() ? Optional.of(Message.of("action.readOnly")) : Optional.empty();
    }

    public boolean hasKeyring() {
        return secrets.hasKeyring();
    }

    public ConfigStore.Loaded load() throws SourceException {
        return checked(store::load);
    }

    public Connection parse(Draft draft) throws ConfigException {
        return store.parse(draft);
    }

    /** The steps of {@code doctor}, on a connection and a secret that are not saved. */
    public Checkup test(Draft draft, @Nullable String typedSecret) throws SourceException {
        return test(draft, typedSecret, null);
    }

    /** The same, where a log-in over SSH may put its questions to the user. */
    public Checkup test(Draft draft, @Nullable String typedSecret, @Nullable Prompts prompts) throws SourceException {
        Connection connection = checked(() -> store.parse(draft));
        ConnectionBuilder tried = ConnectionBuilder.builder(connection);
        if (typedSecret != null && connection.password() != null) {
            tried.password(new SecretRef.Typed(typedSecret));
        } else if (typedSecret != null) {
            tried.token(new SecretRef.Typed(typedSecret));
        }
        return doctor.check(tried.build(), prompts);
    }

    /** As {@link ConfigStore#plan}. A typed secret goes where the draft's token or password says, and only if all else is in order. */
    public void save(
            ConfigStore.Loaded loaded, @Nullable String name, @Nullable Draft draft, @Nullable String typedSecret)
            throws SourceException {
        Optional<Message> refusal = refusal();
        if (refusal.isPresent()) {
            throw SourceException.error(refusal.get());
        }
        ConfigStore.Change change = checked(() -> {
            store.checkUnchanged(loaded);
            return store.plan(loaded, name, draft);
        });
        if (draft != null && typedSecret != null) {
            engine.redactor().remember(typedSecret);
            secrets.keep(requireNonNull(checked(() -> store.parse(draft)).secret()), typedSecret);
        }
        checked(() -> {
            store.write(change);
            return change;
        });
        if (!runsOwn()) {
            leftDemo = true;
            onLeavingDemo.run();
            return;
        }
        engine.reconfigure(change.config());
        if (name != null) {
            engine.source(name).map(source -> source.context().credentials()).ifPresent(credentials -> {
                credentials.distrust();
                credentials.forgetRefusal();
            });
            engine.refresh(name);
        }
    }

    private interface Step<T> {
        T run() throws ConfigException;
    }

    private static <T> T checked(Step<T> step) throws SourceException {
        try {
            return step.run();
        } catch (ConfigException e) {
            throw SourceException.error(e.reason());
        }
    }
}
