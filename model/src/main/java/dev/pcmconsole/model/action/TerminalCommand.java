package dev.pcmconsole.model.action;

import dev.pcmconsole.model.Message;
import java.util.List;

/**
 * A command for the user's own terminal, such as a log-in. It runs with the user's rights, and is no write of the console.
 *
 * @param title what it does, which tells it from the other commands of its row
 * @param words the program and its arguments, unquoted. They are shown, so none may be a secret
 */
public record TerminalCommand(Message title, List<String> words) {
    public TerminalCommand {
        words = List.copyOf(words);
    }
}
