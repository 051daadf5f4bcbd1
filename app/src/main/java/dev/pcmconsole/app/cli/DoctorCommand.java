package dev.pcmconsole.app.cli;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.config.Config;
import dev.pcmconsole.services.doctor.Checkup;
import dev.pcmconsole.services.engine.Appetite;
import dev.pcmconsole.services.text.Texts;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(name = "doctor", description = "${bundle:cli.help.doctor}")
final class DoctorCommand implements Callable<Integer> {
    private final Context context;
    private final Terminal terminal;

    DoctorCommand(Context context) {
        this.context = context;
        terminal = context.terminal;
    }

    @Override
    public Integer call() throws CommandException, IOException, InterruptedException {
        return context.run(Appetite.SUMMARY, backend -> {
            Config config = backend.config();
            terminal.line(
                    config.demo()
                            ? Message.of("cli.demoData")
                            : Message.of("cli.doctor.file", config.file().toString()));
            terminal.out().flush();
            List<Checkup> checkups = backend.connections().testAll();
            checkups.forEach(this::print);
            long failed =
                    checkups.stream().filter(checkup -> !checkup.healthy()).count();
            terminal.line("");
            terminal.line(
                    checkups.isEmpty()
                            ? Message.of("cli.noConnections")
                            : Message.of("cli.doctor.verdict", checkups.size() - failed, checkups.size()));
            return failed == 0 ? ExitStatus.OK : ExitStatus.SOURCE_NOT_OK;
        });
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
