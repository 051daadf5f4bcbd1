package dev.pcmconsole.app.kit.connections;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.config.Draft;
import dev.pcmconsole.services.text.Texts;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.control.TextField;

/** A program and its arguments, with a field for each. No shell runs it, so nothing is split at spaces or needs quotes. */
final class CommandEditor extends ValueEditor {
    private final TextField program;
    private final List<TextField> arguments;

    CommandEditor(List<String> initial, Texts texts) {
        super(texts);
        program = field(initial.isEmpty() ? "" : initial.get(0), texts.get("connections.program"));
        getChildren().add(program);
        String label = texts.get("connections.argument");
        arguments = rows(
                initial.stream().skip(1).map(word -> field(word, label)).toList(),
                () -> field("", label),
                field -> field,
                texts.get("connections.addArgument"));
    }

    List<String> words() {
        return Stream.concat(Stream.of(program), arguments.stream())
                .map(ValueEditor::typed)
                .filter(word -> !word.isEmpty())
                .toList();
    }

    @Override
    String yaml() {
        return Draft.listOf(words());
    }

    @Override
    Optional<Message> mistake() {
        return typed(program).isEmpty() && !words().isEmpty()
                ? Optional.of(Message.of("connections.noProgram"))
                : Optional.empty();
    }

    /** A path may hold spaces. A bare name with spaces is more likely a whole command line. */
    @Override
    Optional<Message> doubt() {
        return typed(program).matches("[^/\\\\\\s]+\\s.*")
                ? Optional.of(Message.of("connections.wholeLine"))
                : Optional.empty();
    }
}
