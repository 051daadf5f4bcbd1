package dev.pcmconsole.app;

import dev.pcmconsole.model.Buildable;
import dev.pcmconsole.services.action.Operator;
import dev.pcmconsole.services.alert.Watch;
import dev.pcmconsole.services.doctor.Doctor;
import dev.pcmconsole.services.engine.Engine;
import dev.pcmconsole.services.setup.Setup;
import dev.pcmconsole.services.text.Texts;
import java.nio.file.Path;
import java.time.Clock;

/**
 * One run of the console on one configuration: what the window and the commands work with.
 *
 * @param engine not yet started
 * @param user who sits at the console, as the audit log and acknowledgements name them
 * @param stateFile where the window's state is remembered
 * @param dataFolder where the audit log and the history are kept; a temporary folder for the demo
 */
@Buildable
public record Session(
        Engine engine,
        Doctor doctor,
        Operator operator,
        Setup setup,
        Watch watch,
        Texts texts,
        Clock clock,
        String user,
        Path stateFile,
        Path dataFolder,
        Runnable shutdown)
        implements AutoCloseable {

    public boolean demo() {
        return engine.config().demo();
    }

    @Override
    public void close() {
        shutdown.run();
    }
}
