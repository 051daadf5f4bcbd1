package dev.pcmconsole.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.fleet.SourceStatus;
import dev.pcmconsole.services.text.Printable;
import dev.pcmconsole.services.text.Texts;
import java.io.PrintWriter;
import java.time.Clock;
import java.util.List;
import java.util.Optional;

/** Standard output and standard error, in UTF-8. No line that passes here holds a control character. */
final class Terminal {
    private final GuardedOutput outlet;
    private final PrintWriter out;
    private final PrintWriter err;
    private final Texts texts;

    Terminal(Host host, Clock clock) {
        outlet = new GuardedOutput(host.out());
        out = new PrintWriter(outlet, false, UTF_8);
        err = new PrintWriter(host.err(), true, UTF_8);
        texts = new Texts(host.locale(), clock);
    }

    Texts texts() {
        return texts;
    }

    /** For help and exports, which make their own text safe. */
    PrintWriter out() {
        return out;
    }

    void line(String text) {
        out.println(Printable.line(text));
    }

    void line(Message message) {
        line(texts.get(message));
    }

    /** A remark beside the result, on standard error. */
    void notice(Message message) {
        out.flush();
        err.println(Printable.line(texts.get(message)));
    }

    /** Tells of each source that is not ok, or has something to note. */
    void report(List<SourceStatus> sources) {
        for (SourceStatus source : sources) {
            source.messages()
                    .forEach(cause ->
                            notice(Message.of("cli.sourceState", source.name(), Names.of(source.state()), cause)));
            source.notes().forEach(note -> notice(Message.of("cli.sourceNote", source.name(), note)));
        }
    }

    /** Sends what is left, and returns the status to exit with. */
    int finish(int status) {
        out.flush();
        Optional<String> loss = outlet.loss();
        loss.ifPresent(cause -> notice(Message.of("cli.outputLost", cause)));
        return loss.isPresent() ? ExitStatus.FAILED : status;
    }
}
