package dev.pcmconsole.services.pcmrest.writes;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.BatchOptions;
import dev.pcmconsole.services.source.SourceException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Adds options and variables to a script, after its own options, which they override, and before its first command. */
final class BatchScript {
    private final String script;
    private final StringBuilder options = new StringBuilder();
    private final StringBuilder exports = new StringBuilder();

    BatchScript(String script) {
        this.script = script;
    }

    BatchScript option(String name, @Nullable Object value) throws SourceException {
        if (value != null) {
            String text = value.toString();
            if (text.chars().anyMatch(c -> Character.isISOControl(c) || c == '"' || c == '\\')) {
                throw SourceException.error(Message.of("rest.submit.badOption", name));
            }
            options.append("#SBATCH --")
                    .append(name)
                    .append('=')
                    .append(text.matches("[^\\s'#]+") ? text : '"' + text + '"')
                    .append('\n');
        }
        return this;
    }

    BatchScript export(Map<String, String> environment) throws SourceException {
        for (Map.Entry<String, String> variable : new TreeMap<>(environment).entrySet()) {
            if (!variable.getKey().matches("[A-Za-z_]\\w*")) {
                throw SourceException.error(Message.of("rest.submit.badVariable", variable.getKey()));
            }
            exports.append("export ")
                    .append(variable.getKey())
                    .append("='")
                    .append(variable.getValue().replace("'", "'\\''"))
                    .append("'\n");
        }
        return this;
    }

    String text() {
        if (options.isEmpty() && exports.isEmpty()) {
            return script;
        }
        List<String> lines = script.lines().map(line -> line + "\n").toList();
        int header = (int) BatchOptions.header(script).count();
        return (script.startsWith("#!") ? "" : "#!/bin/bash\n")
                + String.join("", lines.subList(0, header))
                + options
                + exports
                + String.join("", lines.subList(header, lines.size()));
    }
}
