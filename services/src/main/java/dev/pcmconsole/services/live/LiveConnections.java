package dev.pcmconsole.services.live;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.backend.Connections;
import dev.pcmconsole.services.config.ConfigException;
import dev.pcmconsole.services.config.ConfigStore;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.Draft;
import dev.pcmconsole.services.config.Suggestions;
import dev.pcmconsole.services.doctor.Checkup;
import dev.pcmconsole.services.doctor.Doctor;
import dev.pcmconsole.services.doctor.Survey;
import dev.pcmconsole.services.engine.Engine;
import dev.pcmconsole.services.secret.SecretStore;
import dev.pcmconsole.services.setup.Setup;
import dev.pcmconsole.services.source.SourceCalls;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.SourceOpener;
import dev.pcmconsole.services.ssh.Prompts;
import dev.pcmconsole.services.ssh.ShellException;
import dev.pcmconsole.services.ssh.Shells;
import java.lang.reflect.Type;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Edits the configuration file, and tests connections against their servers. */
final class LiveConnections implements Connections {
    private final Engine engine;
    private final Setup setup;
    private final Doctor doctor;
    private final Map<String, String> environment;
    private final CompletableFuture<Boolean> demoLeft = new CompletableFuture<>();

    LiveConnections(Engine engine, Setup setup, Doctor doctor, Map<String, String> environment) {
        this.environment = environment;
        this.engine = engine;
        this.setup = setup;
        this.doctor = doctor;
        setup.whenDemoIsLeft(() -> demoLeft.complete(true));
    }

    @Override
    public List<Type> types() {
        return SourceTypes.DESCRIPTIONS;
    }

    @Override
    public Path file() {
        return setup.file();
    }

    @Override
    public boolean runsOwn() {
        return setup.runsOwn();
    }

    @Override
    public Optional<Message> refusal() {
        return setup.refusal();
    }

    @Override
    public CompletableFuture<Boolean> demoLeft() {
        return demoLeft.copy();
    }

    @Override
    public boolean hasKeyring() {
        return setup.hasKeyring();
    }

    @Override
    public String secretFile(String connection) {
        return SecretStore.fileFor(connection);
    }

    @Override
    public ConfigStore.Loaded load() throws SourceException {
        return SourceCalls.guarded(engine.redactor(), setup::load);
    }

    @Override
    public Suggestions suggestions(ConfigStore.Loaded loaded) {
        return LocalSuggestions.find(environment, loaded.config().connections());
    }

    @Override
    public Optional<ConfigException.WrongValue> mistakeIn(Draft draft) {
        try {
            setup.parse(draft);
            return Optional.empty();
        } catch (ConfigException e) {
            return e.wrongValue();
        }
    }

    @Override
    public Checkup test(Draft draft, @Nullable String typedSecret, Prompts prompts) throws SourceException {
        return SourceCalls.guarded(engine.redactor(), () -> setup.test(draft, typedSecret, prompts));
    }

    @Override
    public Checkup test(String name, Prompts prompts) throws SourceException {
        Connection connection = Stream.concat(
                        engine.config().connections().stream(),
                        engine.source(name).map(SourceOpener.Opened::connection).stream())
                .filter(any -> any.name().equals(name))
                .findFirst()
                .orElseThrow(() -> gone(name));
        Checkup checkup = SourceCalls.guarded(engine.redactor(), () -> doctor.check(connection, prompts));
        if (checkup.healthy() && (needsLogIn(name) || connection.password() != null)) {
            // The test has its own log-in, in which the user may have accepted the host's key, or a password worked
            // again.
            engine.source(name)
                    .ifPresent(source -> source.context().credentials().forgetRefusal());
            engine.refresh(name);
        }
        return checkup;
    }

    @Override
    public boolean needsLogIn(String name) {
        return shells(name).filter(Shells::needUser).isPresent();
    }

    @Override
    public void logIn(String name, Prompts prompts) throws SourceException {
        Shells shells = shells(name).orElseThrow(() -> gone(name));
        SourceCalls.guarded(engine.redactor(), () -> {
            try {
                shells.logIn(prompts);
                return shells;
            } catch (ShellException e) {
                throw SourceException.of(e);
            } finally {
                engine.refresh(name);
            }
        });
    }

    @Override
    public List<Checkup> testAll() {
        return doctor.checkAll(engine.config());
    }

    @Override
    public Survey survey(@Nullable Prompts prompts) {
        return doctor.survey(engine.config(), prompts);
    }

    @Override
    public void save(
            ConfigStore.Loaded loaded, @Nullable String name, @Nullable Draft draft, @Nullable String typedSecret)
            throws SourceException {
        SourceCalls.guarded(engine.redactor(), () -> {
            setup.save(loaded, name, draft, typedSecret);
            return loaded;
        });
    }

    private Optional<Shells> shells(String name) {
        return engine.source(name).map(opened -> opened.context().shells());
    }

    private SourceException gone(String name) {
        return SourceException.error(Message.of("connections.gone", name, file().toString()));
    }
}
