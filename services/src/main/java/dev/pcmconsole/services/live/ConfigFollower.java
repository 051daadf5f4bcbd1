package dev.pcmconsole.services.live;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.config.Config;
import dev.pcmconsole.services.config.ConfigException;
import dev.pcmconsole.services.engine.Engine;
import dev.pcmconsole.services.engine.PeriodicJob;
import dev.pcmconsole.services.engine.Scheduler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Clock;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives a running engine each new version of its configuration file. A wrong one is reported, and changes nothing. */
final class ConfigFollower {
    private static final Logger LOG = LoggerFactory.getLogger(ConfigFollower.class);
    private static final Duration PERIOD = Duration.ofSeconds(1);

    interface Reader {
        Config read(Path file) throws ConfigException;
    }

    private final Engine engine;
    private final Reader reader;
    private final Function<Message, String> words;
    private List<?> seen = List.of();
    private boolean taken;

    ConfigFollower(Engine engine, Reader reader, Function<Message, String> words) {
        this.engine = engine;
        this.reader = reader;
        this.words = words;
    }

    /** It ends with the scheduler. */
    void start(Scheduler scheduler, Clock clock) {
        new PeriodicJob(scheduler, clock, PERIOD, PERIOD, this::look, () -> {}).poke();
    }

    /** A file that is being saved may be valid and yet lack connections, so it must first stay the same for one round. */
    void look() {
        Path file = engine.config().file();
        List<?> now = stamp(file);
        if (!now.equals(seen)) {
            seen = now;
            taken = false;
        } else if (!taken) {
            taken = true;
            try {
                Config next = reader.read(file);
                if (next.demo() != engine.config().demo()) {
                    LOG.warn(
                            "The change of \"demo\" in {} needs a restart, so the earlier configuration stays in use",
                            file);
                } else if (!Objects.equals(
                        next.operations().team(), engine.config().operations().team())) {
                    LOG.warn(
                            "A change of the team's database in {} needs a restart, so the earlier configuration stays in use",
                            file);
                } else if (!next.equals(engine.config())) {
                    engine.reconfigure(next);
                    LOG.info(
                            "The configuration has changed, and has {} connections",
                            next.connections().size());
                }
            } catch (ConfigException e) {
                LOG.warn("The earlier configuration stays in use. {}", words.apply(e.reason()));
            }
        }
    }

    private static List<?> stamp(Path file) {
        try {
            BasicFileAttributes facts = Files.readAttributes(file, BasicFileAttributes.class);
            return Arrays.asList(facts.lastModifiedTime(), facts.size(), facts.fileKey());
        } catch (IOException gone) {
            return List.of();
        }
    }
}
