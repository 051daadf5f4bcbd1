package dev.pcmconsole.services.secret;

import com.github.javakeyring.BackendNotSupportedException;
import com.github.javakeyring.Keyring;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.system.Programs;
import dev.pcmconsole.services.system.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeoutException;

/** Fetches a secret from where it is kept. */
public final class SecretReader {
    public static final String KEYRING_SERVICE = "pcm-console";

    private static final int LONGEST = 64 * 1024;

    private final Map<String, String> environment;

    public SecretReader(Map<String, String> environment) {
        this.environment = Map.copyOf(environment);
    }

    public String read(SecretRef ref, Duration timeout) throws SourceException {
        String secret = fetch(ref, timeout).strip();
        if (secret.isEmpty()) {
            throw SourceException.unauthorized(Message.of("secret.empty", describe(ref)));
        }
        // Anything else cannot go into a header, and the HTTP library would quote it in its complaint.
        if (secret.length() >= LONGEST || secret.chars().anyMatch(c -> c < ' ' || c > '~')) {
            throw SourceException.unauthorized(Message.of("secret.notOneLine", describe(ref)));
        }
        return secret;
    }

    public static Message describe(SecretRef ref) {
        if (ref instanceof SecretRef.InEnvironment env) {
            return Message.of("secret.place.env", env.variable());
        }
        if (ref instanceof SecretRef.InFile file) {
            return Message.of("secret.place.file", file.path().toString());
        }
        if (ref instanceof SecretRef.FromCommand command) {
            return Message.of("secret.place.command", command.argv().get(0));
        }
        return ref instanceof SecretRef.Typed ? Message.of("connections.typed") : Message.of("secret.place.keyring");
    }

    private String fetch(SecretRef ref, Duration timeout) throws SourceException {
        if (ref instanceof SecretRef.InEnvironment env) {
            String value = environment.get(env.variable());
            if (value == null) {
                throw SourceException.unauthorized(Message.of("secret.envUnset", env.variable()));
            }
            return value;
        }
        if (ref instanceof SecretRef.InFile file) {
            try (InputStream in = Files.newInputStream(file.path())) {
                return TextFiles.decode(in.readNBytes(LONGEST));
            } catch (IOException e) {
                throw SourceException.unauthorized(TextFiles.explain(file.path(), e));
            }
        }
        if (ref instanceof SecretRef.FromCommand command) {
            return run(command, timeout);
        }
        return ref instanceof SecretRef.Typed typed
                ? typed.secret()
                : fromKeyring(((SecretRef.InKeyring) ref).account());
    }

    private static String run(SecretRef.FromCommand command, Duration timeout) throws SourceException {
        String program = command.argv().get(0);
        try {
            Programs.Result result = Programs.run(command.argv(), command.folder(), timeout, LONGEST);
            if (result.exitCode() != 0) {
                throw SourceException.unauthorized(Message.of("secret.commandFailed", program, result.exitCode()));
            }
            // "scontrol token" prints an assignment for the shell.
            return TextFiles.decode(result.output().toByteArray()).strip().replaceFirst("^SLURM_JWT=", "");
        } catch (TimeoutException e) {
            throw SourceException.unauthorized(Message.of("secret.commandHung", program, timeout));
        } catch (IOException e) {
            throw SourceException.unauthorized(Message.of("secret.commandMissing", program));
        }
    }

    private static String fromKeyring(String account) throws SourceException {
        try (Keyring keyring = Keyring.create()) {
            return keyring.getPassword(KEYRING_SERVICE, account);
        } catch (BackendNotSupportedException e) {
            throw SourceException.unauthorized(Message.of("secret.noKeyring"));
        } catch (Exception e) {
            throw SourceException.unauthorized(Message.of("secret.notInKeyring", account));
        }
    }
}
