package dev.pcmconsole.app.kit.submit;

import dev.pcmconsole.app.kit.form.Form;
import dev.pcmconsole.app.kit.form.Input;
import dev.pcmconsole.model.action.BatchOptions;
import dev.pcmconsole.services.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.scene.control.TextField;

/** The text fields of the submit form that stand for options of sbatch. An empty one shows what the script says. */
final class OptionFields {
    /**
     * @param options those that it stands for, or that would combine with it
     * @param yields the script alone decides it: its options would multiply with the field's, and not replace it
     */
    private record Field(Input<TextField> input, String initial, String prompt, List<String> options, boolean yields) {}

    private final Form form;
    private final JobDraft draft;
    private final Texts texts;
    private final List<Field> fields = new ArrayList<>();
    private Map<String, String> inScript = Map.of();

    OptionFields(Form form, JobDraft draft, Texts texts) {
        this.texts = texts;
        this.form = form;
        this.draft = draft;
    }

    /** A field that beats the script's option, as sbatch's command line does. */
    Input<TextField> overriding(String key, String example, String option) {
        return add(key, example, List.of(option), false);
    }

    /** A field that is switched off while the script has any of these options. */
    Input<TextField> yielding(String key, String example, String... options) {
        return add(key, example, List.of(options), true);
    }

    Optional<String> inScript(String option) {
        return Optional.ofNullable(inScript.get(option));
    }

    /** What was typed, or else the script's option. */
    String valueOf(Input<TextField> field, String option) {
        return field.text().isEmpty() ? inScript(option).orElse("") : field.text();
    }

    void follow(String script) {
        Map<String, String> options = BatchOptions.of(script);
        boolean first = inScript.isEmpty() && !options.isEmpty();
        inScript = options;
        for (Field field : fields) {
            TextField control = field.input().control();
            List<String> set =
                    field.options().stream().filter(options::containsKey).toList();
            // The blank form's figures are nobody's wish, and would override the script or narrow it.
            boolean preset = first && !draft.copy() && control.getText().equals(field.initial());
            control.setDisable(field.yields() && !set.isEmpty());
            if (preset || control.isDisable()) {
                control.clear();
            }
            control.setPromptText(set.isEmpty() ? field.prompt() : shown(field, set));
        }
        form.refreshIfShown();
    }

    private Input<TextField> add(String key, String example, List<String> options, boolean yields) {
        String initial = draft.fields().getOrDefault(key, "");
        Input<TextField> input = form.text(key, initial);
        String prompt = example.isEmpty() ? "" : texts.get("submit.example", example);
        input.control().setPromptText(prompt);
        fields.add(new Field(input, initial, prompt, options, yields));
        return input;
    }

    /** A field is too narrow for several options, or for one that means something else than its label. */
    private String shown(Field field, List<String> set) {
        return field.yields()
                ? texts.get("submit.setByScript")
                : texts.get("submit.inScript", inScript.getOrDefault(set.get(0), ""));
    }
}
