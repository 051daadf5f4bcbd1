package dev.pcmconsole.app.cli;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.backend.Team;
import dev.pcmconsole.services.config.Config;
import dev.pcmconsole.services.doctor.Checkup;
import dev.pcmconsole.services.doctor.Survey;
import dev.pcmconsole.services.engine.Appetite;
import dev.pcmconsole.services.system.AtomicFiles;
import dev.pcmconsole.services.system.TextFiles;
import dev.pcmconsole.services.text.Texts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "doctor", description = "${bundle:cli.help.doctor}")
final class DoctorCommand implements Callable<Integer> {
    private final Context context;
    private final Terminal terminal;

    @Option(names = "--report", paramLabel = "FILE", descriptionKey = "cli.help.report")
    @Nullable
    Path report;

    DoctorCommand(Context context) {
        this.context = context;
        terminal = context.terminal;
    }

    @Override
    public Integer call() throws CommandException, IOException, InterruptedException {
        context.options.refuseAt("doctor");
        return context.run(Appetite.SUMMARY, backend -> {
            Config config = backend.config();
            terminal.line(
                    config.demo()
                            ? Message.of("cli.demoData")
                            : Message.of("cli.doctor.file", config.file().toString()));
            terminal.out().flush();
            Survey survey = report == null ? null : backend.connections().survey(null);
            List<Checkup> checkups =
                    new ArrayList<>(survey == null ? backend.connections().testAll() : survey.checkups());
            backend.team().map(Team::check).ifPresent(checkups::add);
            checkups.forEach(this::print);
            long failed =
                    checkups.stream().filter(checkup -> !checkup.healthy()).count();
            terminal.line("");
            terminal.line(
                    checkups.isEmpty()
                            ? Message.of("cli.noConnections")
                            : Message.of("cli.doctor.verdict", checkups.size() - failed, checkups.size()));
            if (survey != null) {
                save(survey, requireNonNull(report));
            }
            return failed == 0 ? ExitStatus.OK : ExitStatus.SOURCE_NOT_OK;
        });
    }

    private void save(Survey survey, Path file) throws CommandException {
        try {
            AtomicFiles.write(file, out -> out.write(survey.report()));
        } catch (IOException e) {
            throw CommandException.failure(TextFiles.explain(file, e));
        }
        terminal.line(Message.of("doctor.report.saved", file.toString()));
    }

    private void print(Checkup checkup) {
        Texts texts = terminal.texts();
        terminal.line("");
        terminal.line(Message.of("cli.doctor.connection", checkup.name(), checkup.type(), checkup.address()));
        TextTable table = TextTable.indented();
        for (Checkup.Step step : checkup.steps()) {
            Message advice = step.advice();
            table.add(
                    advice == null ? texts.get("cli.doctor.passed") : texts.get("cli.doctor.failed"),
                    texts.get(step.title()),
                    texts.get(step.finding()));
            if (advice != null) {
                table.add("", texts.get("cli.doctor.advice"), texts.get(advice));
            }
        }
        table.print(terminal);
    }
}
