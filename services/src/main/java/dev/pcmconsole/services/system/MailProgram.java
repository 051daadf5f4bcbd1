package dev.pcmconsole.services.system;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.note.Mail;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Opens a new message in the user's mail program, by a mailto link that no shell reads. The console sends no mail itself. */
public final class MailProgram {
    /** Windows cuts a longer link short without a word. */
    private static final int LONGEST_ON_WINDOWS = 2000;

    private static final int LONGEST = 30_000;

    private final String os;
    private final Map<String, String> environment;

    MailProgram(String osName, Map<String, String> environment) {
        os = Names.lower(osName);
        this.environment = environment;
    }

    public static MailProgram ofThisMachine() {
        return new MailProgram(System.getProperty("os.name"), System.getenv());
    }

    /** Whether the whole of it fits in a link. */
    public boolean takes(Mail mail) {
        return mail.link().length() <= (os.startsWith("windows") ? LONGEST_ON_WINDOWS : LONGEST);
    }

    /** Gives the reason if no program took it. Blocks. */
    public Optional<Message> open(Mail mail) {
        Optional<List<String>> launcher = launcher(mail.link());
        if (launcher.isEmpty()) {
            return Optional.of(Message.of("contacts.noProgram", "xdg-open"));
        }
        try {
            int status = Launch.status(launcher.get());
            return status == 0
                    ? Optional.empty()
                    : Optional.of(
                            Message.of("contacts.programFailed", launcher.get().get(0), String.valueOf(status)));
        } catch (IOException e) {
            return Optional.of(Message.of("contacts.noProgram", launcher.get().get(0)));
        }
    }

    private Optional<List<String>> launcher(String link) {
        if (os.startsWith("windows")) {
            return Optional.of(List.of("rundll32", "url.dll,FileProtocolHandler", link));
        }
        return os.startsWith("mac")
                ? Optional.of(List.of("/usr/bin/open", link))
                : Programs.find("xdg-open", environment).map(program -> List.of(program.toString(), link));
    }
}
