package dev.pcmconsole.services.slurm.commands;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.BatchOptions;
import dev.pcmconsole.model.action.SubmitHpc;
import dev.pcmconsole.services.slurm.transport.Transport;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.UnknownOutcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Submits a job with sbatch. Its options beat the script's #SBATCH lines, so only what the order states becomes one. */
final class Sbatch {
    private static final Pattern JOB_ID = Pattern.compile("(?m)^([1-9]\\d{0,9})(?:;\\S+)?$");

    /**
     * Takes the folder, the number of variables, those variables and then the options. Many scripts begin with
     * {@code cd $SLURM_SUBMIT_DIR}, which is the folder that sbatch ran in. The variables may hold another PATH.
     */
    private static final String IN_FOLDER = """
            sbatch=$(type -P sbatch) || exit 127
            cd -- "${1:-.}" >/dev/null && exec env -- "${@:3:$2}" "$sbatch" "${@:3+$2}"
            """;

    private Sbatch() {}

    static Transport.Submitted submit(SlurmCommands commands, SubmitHpc order, String comment) throws SourceException {
        for (String name : order.environment().keySet()) {
            if (name.matches("SBATCH_.*|SLURM_(CLUSTERS|CONF|JWT)")) {
                throw SourceException.error(Message.of("slurmcommand.variableOfSbatch", name));
            }
        }
        String export = BatchOptions.of(order.script()).getOrDefault("export", "ALL");
        if (!order.environment().isEmpty() && !export.matches("(?i)(.*,)?all(,.*)?")) {
            throw SourceException.error(Message.of("slurmcommand.notExported", export));
        }
        Reply reply = commands.change("sbatch", IN_FOLDER, words(order, comment), order.script());
        // A site's wrappers and plug-ins print lines of their own around the id.
        Optional<String> id = JOB_ID.matcher(reply.output())
                .results()
                .map(line -> line.group(1))
                .reduce((earlier, last) -> last);
        if (id.isPresent()) {
            return new Transport.Submitted(id.get(), reply.remarks());
        }
        throw reply.succeeded() ? new UnknownOutcome(Message.of("action.noAnswer", reply.words())) : reply.refusal();
    }

    private static List<String> words(SubmitHpc order, String comment) {
        List<String> words =
                new ArrayList<>(List.of(order.folder(), "" + order.environment().size()));
        order.environment().forEach((name, value) -> words.add(name + "=" + value));
        words.addAll(List.of("--parsable", "--comment=" + comment));
        order.options().forEach((name, value) -> words.add("--" + name + "=" + value));
        return words;
    }
}
