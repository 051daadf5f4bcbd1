package dev.pcmconsole.app.kit.submit;

import dev.pcmconsole.app.kit.action.ActionSheets;
import dev.pcmconsole.app.kit.action.WritePlan;
import dev.pcmconsole.app.kit.form.Form;
import dev.pcmconsole.app.kit.form.Input;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Sheet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.action.SubmitHpc;
import dev.pcmconsole.model.advice.Fit;
import dev.pcmconsole.model.fleet.SourceRole;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.text.Texts;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;

/** The form of an HPC job, whether it goes to Slurm or through the coordinator. */
final class SubmitForm {
    private final ViewContext context;
    private final Form form;
    private final PlaceFields place;
    private final Input<TextField> name;
    private final Input<TextField> account;
    private final Input<TextField> folder;
    private final SizeFields size;
    private final Input<TextArea> script;
    private final Input<TextArea> environment;

    SubmitForm(List<Destination> destinations, JobDraft draft, ViewContext context) {
        this.context = context;
        Texts texts = context.texts();
        form = new Form(texts);
        name = form.text("submit.name", draft.name()).required();
        account = form.text("submit.account", draft.account());
        folder = form.text("submit.folder", draft.folder()).required();
        form.row(name, folder, account);
        place = new PlaceFields(form, destinations, draft, texts);
        size = new SizeFields(form, draft, place::room);
        FitList fits = new FitList(
                context,
                destinations.stream()
                        .filter(other -> other.connection().isPresent())
                        .map(Destination::participant)
                        .collect(Collectors.toSet()),
                place::choose);
        form.add("submit.fits", fits);
        script = form.code("submit.script", draft.script(), 6).check(this::scriptProblem);
        environment = form.code("submit.environment", "", 6).hint(texts.get("submit.environment.hint"));
        form.row(script, environment);
        script.setPrefWidth(300);
        Stream.of(script, environment).forEach(text -> text.control().setPrefHeight(116));

        folder.control().setPromptText("/scratch/project");
        account.control().setPromptText(texts.get("submit.account.prompt"));
        folder.check(() -> Optional.of(Message.of("submit.notAbsolute"))
                .filter(any -> !folder.text().startsWith("/")));
        script.warn(this::ignoredDirectives)
                .hint(draft.copy() ? texts.get("submit.script.copy") : texts.get("submit.script.hint"));
        environment.check(() ->
                Optional.ofNullable(TypedFigures.environment(environment.text()).problem()));
        size.onChange(() -> fits.show(size.demand()));
        fits.show(size.demand());
    }

    void open() {
        new ActionSheets(context)
                .edit(context.texts().get("action.task.submitHpc"), form, Sheet.Size.WIDE, this::order);
    }

    private WritePlan order() {
        SubmitHpc job = new SubmitHpc(
                name.text(),
                place.queue(),
                Names.blankToNull(account.text()),
                size.nodes(),
                size.coresPerNode(),
                size.gpusPerNode(),
                size.timeLimit(),
                folder.text(),
                TypedFigures.environment(environment.text()).values(),
                (script.text().startsWith("#!") ? "" : "#!/bin/bash\n") + script.text() + "\n");
        Optional<Message> waits = place.room()
                .map(room -> Fit.of(size.demand(), room))
                .filter(fit -> fit.verdict() == Fit.Verdict.LATER || fit.verdict() == Fit.Verdict.NEVER)
                .map(fit -> Message.of("submit.willWait", fit.why()));
        List<Shown> notes = Stream.concat(ignoredDirectives().stream(), waits.stream())
                .map(note -> Shown.marked(Mark.WARNING, context.texts().get(note)))
                .toList();
        return WritePlan.of(job, place.destination().orElseThrow().offer()).withNotes(notes);
    }

    private Optional<Message> scriptProblem() {
        String text = script.text();
        if (text.contains(Masking.MASK)) {
            return Optional.of(Message.of("submit.script.masked", Masking.MASK));
        }

        boolean noCommand = text.lines().allMatch(line -> line.isBlank() || line.startsWith("#"));
        return noCommand ? Optional.of(Message.of("submit.script.empty")) : Optional.empty();
    }

    private Optional<Message> ignoredDirectives() {
        return place.destination()
                .flatMap(Destination::connection)
                .flatMap(context.backend().fleets().latest()::source)
                .filter(source ->
                        source.role() == SourceRole.SCHEDULER && script.text().contains("#SBATCH"))
                .map(source -> Message.of("slurmwrite.noDirectives"));
    }
}
