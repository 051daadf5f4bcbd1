package dev.pcmconsole.services.backend;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.services.config.ConfigException;
import dev.pcmconsole.services.config.ConfigStore;
import dev.pcmconsole.services.config.Draft;
import dev.pcmconsole.services.config.Setting;
import dev.pcmconsole.services.config.Suggestions;
import dev.pcmconsole.services.doctor.Checkup;
import dev.pcmconsole.services.doctor.Survey;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.ssh.Prompts;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Tests and edits the connections of the operator's own configuration file, which may not be the one that is running. */
public interface Connections {
    /** What a connection's {@code type} can be, with the keys that it takes and the rows that it gives. */
    record Type(String name, List<Setting> settings, Duration defaultRefresh, Set<RowKind> feeds) {}

    List<Type> types();

    Path file();

    /** False while the demo runs in place of {@link #file}. */
    boolean runsOwn();

    /** Why nothing can be saved. */
    Optional<Message> refusal();

    /** Completes when a connection is saved while the demo runs. This back end should then give way to one on the file. */
    CompletableFuture<Boolean> demoLeft();

    /** Blocks. */
    boolean hasKeyring();

    /** Where a typed secret is kept when there is no keyring, from the configuration's folder. */
    String secretFile(String connection);

    /** Blocks. */
    ConfigStore.Loaded load() throws SourceException;

    /**
     * What this machine's files offer, each under a name that the loaded file does not use. No program is run, and no server
     * is asked. Blocks.
     */
    Suggestions suggestions(ConfigStore.Loaded loaded);

    /** The first wrong value. A key that is merely not filled in yet is no mistake. Blocks. */
    Optional<ConfigException.WrongValue> mistakeIn(Draft draft);

    /** The steps of {@code doctor}, on a connection and a secret that are not saved. Blocks. */
    Checkup test(Draft draft, @Nullable String typedSecret, Prompts prompts) throws SourceException;

    /** The same on a running source, configured or followed. Blocks. */
    Checkup test(String name, Prompts prompts) throws SourceException;

    /** Whether a running source cannot log in over SSH without an answer from the user. */
    boolean needsLogIn(String name);

    /** Logs a running source in, with the questions of ssh put to the user, and has it read again. Blocks. */
    void logIn(String name, Prompts prompts) throws SourceException;

    /** Every configured connection, and then every metrics server that a participant names. Blocks. */
    List<Checkup> testAll();

    /** The same, with a report for a bug report. Without {@code prompts}, a log-in over SSH asks nothing. Blocks. */
    Survey survey(@Nullable Prompts prompts);

    /**
     * Puts a draft in the place of the named connection, and applies the change. With no name it adds, and with no draft it
     * removes. It fails if the file is no longer as it was loaded. Blocks.
     */
    void save(ConfigStore.Loaded loaded, @Nullable String name, @Nullable Draft draft, @Nullable String typedSecret)
            throws SourceException;
}
