package dev.pcmconsole.services.system;

import dev.pcmconsole.model.Names;
import java.nio.file.Path;
import java.util.Map;

/** Where the platform keeps a user's configuration, data and state. */
public record UserFolders(Path home, Path config, Path data, Path state) {
    private static final String NAME = "pcm-console";

    public static UserFolders of(String osName, Path accountHome, Map<String, String> environment) {
        Path home = variable(environment, "HOME", accountHome);
        String os = Names.lower(osName);
        if (os.startsWith("windows")) {
            Path local = variable(environment, "LOCALAPPDATA", home.resolve("AppData/Local"))
                    .resolve(NAME);
            return new UserFolders(
                    home,
                    variable(environment, "APPDATA", home.resolve("AppData/Roaming"))
                            .resolve(NAME),
                    local,
                    local);
        }
        if (os.startsWith("mac")) {
            Path support = home.resolve("Library/Application Support").resolve(NAME);
            return new UserFolders(home, support, support, support);
        }
        return new UserFolders(
                home,
                variable(environment, "XDG_CONFIG_HOME", home.resolve(".config"))
                        .resolve(NAME),
                variable(environment, "XDG_DATA_HOME", home.resolve(".local/share"))
                        .resolve(NAME),
                variable(environment, "XDG_STATE_HOME", home.resolve(".local/state"))
                        .resolve(NAME));
    }

    public Path configFile() {
        return config.resolve("config.yaml");
    }

    /** Reads a path as a person wrote it: {@code ~} is the home folder, and a relative path starts at {@code base}. */
    public Path resolve(Path base, String written) {
        if (written.equals("~") || written.startsWith("~/") || written.startsWith("~\\")) {
            return home.resolve(written.substring(Math.min(2, written.length())))
                    .normalize();
        }
        return base.resolve(written).normalize();
    }

    private static Path variable(Map<String, String> environment, String name, Path otherwise) {
        String value = Names.blankToNull(environment.get(name));
        return value == null ? otherwise : Path.of(value);
    }
}
