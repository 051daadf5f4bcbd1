package dev.pcmconsole.services.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.javakeyring.Keyring;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.system.AtomicFiles;
import dev.pcmconsole.services.system.TextFiles;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.Map;

/** Keeps a secret that was typed: in the system's keyring, or else in a file that only its owner can read. */
public final class SecretStore {
    private static final String FOLDER = "secrets";

    private final Map<String, String> environment;

    public SecretStore(Map<String, String> environment) {
        this.environment = Map.copyOf(environment);
    }

    /** Blocks. On Linux and its kin a keyring is reached over the session's bus, so without that there is none. */
    public boolean hasKeyring() {
        boolean ownStore = Names.lower(System.getProperty("os.name")).matches("(windows|mac).*");
        if (!ownStore && !environment.containsKey("DBUS_SESSION_BUS_ADDRESS")) {
            return false;
        }
        try (Keyring ignored = Keyring.create()) {
            return true;
        } catch (Exception | LinkageError e) {
            return false;
        }
    }

    /** Where a connection's secret goes, from the configuration's folder. Names that differ never share a file. */
    public static String fileFor(String connection) {
        return FOLDER + "/" + URLEncoder.encode(connection, UTF_8).replace("*", "%2A") + ".token";
    }

    public void keep(SecretRef place, String secret) throws SourceException {
        if (place instanceof SecretRef.InFile file) {
            try {
                AtomicFiles.write(file.path(), out -> out.write(secret));
            } catch (IOException e) {
                throw SourceException.error(TextFiles.explain(file.path(), e));
            }
            return;
        }
        try (Keyring keyring = Keyring.create()) {
            keyring.setPassword(SecretReader.KEYRING_SERVICE, ((SecretRef.InKeyring) place).account(), secret);
        } catch (Exception e) {
            throw SourceException.error(Message.of("connections.keyringFailed"));
        }
    }
}
