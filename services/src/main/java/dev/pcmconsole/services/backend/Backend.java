package dev.pcmconsole.services.backend;

import dev.pcmconsole.services.config.Config;
import java.time.Clock;
import java.time.Instant;
import java.util.Optional;

/** One run of the console on one configuration. Any thread may call it, and a call that does I/O says that it blocks. */
public interface Backend extends AutoCloseable {
    Fleets fleets();

    Actions actions();

    Alerts alerts();

    Notes notes();

    Past past();

    Records records();

    Archive archive();

    /** Empty where the history is this machine's own. */
    default Optional<Team> team() {
        return Optional.empty();
    }

    AiLibrary aiLibrary();

    Connections connections();

    /** Another front of this back end, which can go to the past by itself. It is closed with this one. */
    Replay replay();

    /** The back end that always shows the present. */
    default Backend present() {
        return this;
    }

    /** The past time that is shown, if it is not the present. */
    default Optional<Instant> moment() {
        return Optional.empty();
    }

    /** The configuration as it is now. */
    Config config();

    /** "Now" for everything that is shown: ages, filters and the ends of charts. */
    Clock clock();

    /** The person in whose name writes are audited and alerts are acknowledged. */
    String user();

    /** The text with every secret that the back end has read hidden, for the console's own log. */
    String withoutSecrets(String text);

    /** Whether the servers are simulated, so that everything shown or exported must say DEMO. */
    default boolean demo() {
        return config().demo();
    }

    @Override
    void close();
}
