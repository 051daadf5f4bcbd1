package dev.pcmconsole.services.live;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.backend.Connections;
import dev.pcmconsole.services.config.ConfigException;
import dev.pcmconsole.services.config.ConfigStore;
import dev.pcmconsole.services.config.Draft;
import dev.pcmconsole.services.config.Suggestions;
import dev.pcmconsole.services.doctor.Checkup;
import dev.pcmconsole.services.doctor.Survey;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.ssh.Prompts;
import java.lang.reflect.Type;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Tests, logs in and saves nothing while a past moment is shown. */
record BarredConnections(Connections live, PastBar bar) implements Connections {
    @Override
    public List<Type> types() {
        return live.types();
    }

    @Override
    public Path file() {
        return live.file();
    }

    @Override
    public boolean runsOwn() {
        return live.runsOwn();
    }

    @Override
    public Optional<Message> refusal() {
        return bar.closed() ? Optional.of(PastBar.NO_ACTIONS) : live.refusal();
    }

    @Override
    public CompletableFuture<Boolean> demoLeft() {
        return live.demoLeft();
    }

    @Override
    public boolean hasKeyring() {
        return live.hasKeyring();
    }

    @Override
    public String secretFile(String connection) {
        return live.secretFile(connection);
    }

    @Override
    public ConfigStore.Loaded load() throws SourceException {
        return live.load();
    }

    @Override
    public Suggestions suggestions(ConfigStore.Loaded loaded) {
        return live.suggestions(loaded);
    }

    @Override
    public Optional<ConfigException.WrongValue> mistakeIn(Draft draft) {
        return live.mistakeIn(draft);
    }

    @Override
    public Checkup test(Draft draft, @Nullable String typedSecret, Prompts prompts) throws SourceException {
        bar.refuse(PastBar.NO_ACTIONS);
        return live.test(draft, typedSecret, prompts);
    }

    @Override
    public Checkup test(String name, Prompts prompts) throws SourceException {
        bar.refuse(PastBar.NO_ACTIONS);
        return live.test(name, prompts);
    }

    @Override
    public boolean needsLogIn(String name) {
        return live.needsLogIn(name);
    }

    @Override
    public void logIn(String name, Prompts prompts) throws SourceException {
        bar.refuse(PastBar.NO_ACTIONS);
        live.logIn(name, prompts);
    }

    @Override
    public List<Checkup> testAll() {
        requirePresent();
        return live.testAll();
    }

    @Override
    public Survey survey(@Nullable Prompts prompts) {
        requirePresent();
        return live.survey(prompts);
    }

    @Override
    public void save(
            ConfigStore.Loaded loaded, @Nullable String name, @Nullable Draft draft, @Nullable String typedSecret)
            throws SourceException {
        bar.refuse(PastBar.NO_ACTIONS);
        live.save(loaded, name, draft, typedSecret);
    }

    /** For the calls that cannot fail, and that nothing offers in the past. */
    private void requirePresent() {
        if (bar.closed()) {
            throw new IllegalStateException("No server is asked while a past moment is shown");
        }
    }
}
