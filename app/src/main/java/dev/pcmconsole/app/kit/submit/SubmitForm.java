package dev.pcmconsole.app.kit.submit;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.app.kit.action.ActionSheets;
import dev.pcmconsole.app.kit.action.WritePlan;
import dev.pcmconsole.app.kit.form.Form;
import dev.pcmconsole.app.kit.form.FormSheet;
import dev.pcmconsole.app.kit.form.Input;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Sheet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.action.BatchOptions;
import dev.pcmconsole.model.action.SubmitHpc;
import dev.pcmconsole.model.advice.Fit;
import dev.pcmconsole.model.quota.Applicant;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.text.Texts;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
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
    private final OptionFields options;
    private final Input<TextField> account;
    private final Input<TextField> qos;
    private final Input<TextField> array;
    private final Input<TextField> dependency;
    private final Input<TextField> folder;
    private final SizeFields size;
    private final Input<TextArea> script;
    private final Input<TextArea> environment;

    SubmitForm(List<Destination> destinations, JobDraft draft, ViewContext context) {
        this.context = context;
        Texts texts = context.texts();
        form = new Form(texts);
        options = new OptionFields(form, draft, texts);
        name = options.overriding("submit.name", "", "job-name");
        folder = options.overriding("submit.folder", "/scratch/project", "chdir");
        form.row(name, folder);
        place = new PlaceFields(form, destinations, draft, texts);
        account = options.overriding("submit.account", "", "account");
        qos = options.overriding("submit.qos", "", "qos");
        array = options.overriding("submit.array", "0-9%2", "array");
        dependency = options.overriding("submit.dependency", "afterok:41", "dependency");
        form.row(account, qos, array, dependency);
        size = new SizeFields(form, options, place::room);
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

        name.check(() -> Optional.of(Message.of("form.required"))
                .filter(any -> options.valueOf(name, "job-name").isEmpty()));
        folder.check(() -> Optional.of(Message.of("submit.notAbsolute"))
                .filter(any -> !options.valueOf(folder, "chdir").startsWith("/")));
        array.check(() -> Optional.of(Message.of("submit.notArray"))
                .filter(any -> !array.text().matches("([\\d,:-]+(%\\d+)?)?")));
        script.hint(texts.get(
                switch (draft.basis()) {
                    case BLANK -> "submit.script.hint";
                    case COMMAND -> "submit.script.copy";
                    case SCRIPT -> "submit.script.copied";
                }));
        environment.check(() ->
                Optional.ofNullable(TypedFigures.environment(environment.text()).problem()));
        size.onChange(() -> fits.show(size.demand(), applicant()));
        Stream.of(account, qos)
                .forEach(field ->
                        field.control().textProperty().addListener(changed -> fits.show(size.demand(), applicant())));
        script.control().textProperty().addListener((property, old, now) -> {
            options.follow(now);
            place.follow(options.inScript("partition").orElse(null));
            fits.show(size.demand(), applicant());
        });
        options.follow(draft.script());
        fits.show(size.demand(), applicant());
    }

    void open() {
        Texts texts = context.texts();
        FormSheet sheet =
                new ActionSheets(context).edit(texts.get("action.task.submitHpc"), form, Sheet.Size.WIDE, this::order);
        sheet.sideButton(
                texts.get("submit.script.open"), () -> context.files().open().ifPresent(file -> load(file, sheet)));
    }

    private void load(Path file, FormSheet sheet) {
        context.background()
                .ask(
                        () -> ScriptFiles.read(file),
                        text -> {
                            sheet.setNote(Shown.NOTHING);
                            script.control().setText(text);
                            // sbatch also names a job after its file.
                            if (options.valueOf(name, "job-name").isEmpty()) {
                                name.control().setText(String.valueOf(file.getFileName()));
                            }
                        },
                        reason -> sheet.setNote(
                                Shown.marked(Mark.BAD, context.texts().get(reason))));
    }

    private WritePlan order() {
        SubmitHpc job = size.order()
                .name(options.valueOf(name, "job-name"))
                .folder(options.valueOf(folder, "chdir"))
                .queue(place.queue())
                .account(Names.blankToNull(account.text()))
                .qos(Names.blankToNull(qos.text()))
                .array(Names.blankToNull(array.text()))
                .dependency(Names.blankToNull(dependency.text()))
                .environment(TypedFigures.environment(environment.text()).values())
                .script((script.text().startsWith("#!") ? "" : "#!/bin/bash\n") + script.text() + "\n")
                .build();
        Optional<Message> waits = place.room()
                .map(room -> Fit.of(size.demand(), applicant(), room))
                .filter(fit -> fit.verdict() == Fit.Verdict.LATER || fit.verdict() == Fit.Verdict.NEVER)
                .map(fit -> Message.of("submit.willWait", fit.why()));
        List<Shown> notes = Stream.of(directives(job), manyTasks(job), waits)
                .flatMap(Optional::stream)
                .map(note -> Shown.marked(Mark.WARNING, context.texts().get(note)))
                .toList();
        return WritePlan.of(job, place.destination().orElseThrow().offer()).withNotes(notes);
    }

    private Applicant applicant() {
        return new Applicant(
                Names.blankToNull(options.valueOf(account, "account")),
                null,
                Names.blankToNull(options.valueOf(qos, "qos")),
                null);
    }

    private Optional<Message> scriptProblem() {
        String text = script.text();
        if (text.contains(Masking.MASK)) {
            return Optional.of(Message.of("submit.script.masked", Masking.MASK));
        }

        boolean noCommand = text.lines().allMatch(line -> line.isBlank() || line.startsWith("#"));
        return noCommand ? Optional.of(Message.of("submit.script.empty")) : Optional.empty();
    }

    /** The script's own options that no field overrides, so that the confirmation shows the whole request. */
    private Optional<Message> directives(SubmitHpc job) {
        Map<String, String> own = BatchOptions.of(job.script());
        own.keySet().removeAll(job.options().keySet());
        String words = own.entrySet().stream()
                .map(option -> "--" + option.getKey() + (option.getValue().isEmpty() ? "" : "=" + option.getValue()))
                .collect(Collectors.joining(" "));
        return Optional.of(Message.of("submit.fromScript", words)).filter(any -> !own.isEmpty());
    }

    /** The form's cores are tasks, which matters to a script that was written for one task with many threads. */
    private static Optional<Message> manyTasks(SubmitHpc job) {
        long tasks = requireNonNullElse(job.coresPerNode(), 1L);
        return Optional.of(Message.of("submit.manyTasks", tasks))
                .filter(any -> tasks > 1 && job.script().matches("(?s).*\\b(srun|mpirun|mpiexec)\\b.*"));
    }
}
