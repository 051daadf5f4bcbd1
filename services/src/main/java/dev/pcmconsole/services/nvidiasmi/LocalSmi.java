package dev.pcmconsole.services.nvidiasmi;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.system.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/** Runs nvidia-smi on this machine. It hangs when its driver does. */
final class LocalSmi implements SmiRunner {
    private static final int MOST_OUTPUT = 8 << 20;

    private final List<String> command;
    private final Duration timeout;
    private List<ProcessHandle> stuck = List.of();

    LocalSmi(List<String> command, Duration timeout) {
        this.command = command;
        this.timeout = timeout;
    }

    @Override
    public synchronized Output run(List<String> arguments) throws SourceException {
        // A process that waits in the driver cannot be killed, and one more at every refresh would pile up.
        if (stuck.stream().anyMatch(ProcessHandle::isAlive)) {
            throw hung();
        }
        try {
            Programs.Result result = Programs.run(
                    Stream.concat(command.stream(), arguments.stream()).toList(), Path.of("."), timeout, MOST_OUTPUT);
            if (result.output().size() >= MOST_OUTPUT) {
                throw SourceException.error(Message.of("ssh.outputTooLarge", "nvidia-smi", MOST_OUTPUT >> 20));
            }
            return new Output(result.exitCode(), result.output().utf8());
        } catch (TimeoutException e) {
            stuck = ProcessHandle.current()
                    .children()
                    .filter(child -> child.info().command().orElse("").contains("nvidia-smi"))
                    .toList();
            throw hung();
        } catch (IOException e) {
            throw SourceException.unreachable(Message.of("smi.notStarted", command.get(0)));
        }
    }

    @Override
    public String ps(List<String> words) throws SourceException {
        try {
            return Programs.run(words, Path.of("."), timeout, MOST_OUTPUT)
                    .output()
                    .utf8();
        } catch (TimeoutException e) {
            throw SourceException.error(Message.of("smi.psHung", timeout));
        } catch (IOException notInstalled) {
            return "";
        }
    }

    private SourceException hung() {
        return SourceException.unreachable(Message.of("smi.hung", timeout));
    }
}
