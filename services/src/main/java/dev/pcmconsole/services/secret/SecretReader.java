package dev.pcmconsole.services.secret;

import com.github.javakeyring.BackendNotSupportedException;
import com.github.javakeyring.Keyring;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.system.Programs;
import dev.pcmconsole.services.system.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;

/** Fetches a secret from where it is kept. */
public final class SecretReader {
    public static final String KEYRING_SERVICE = "pcm-console";

    private static final int LONGEST = 64 * 1024;

    /** "scontrol token" prints an assignment for the shell, which people keep as it is or put into a profile. */
    private static final Pattern ASSIGNMENT = Pattern.compile("^(?:export +)?SLURM_JWT=([\"']?)(.*)\\1$");

    private final Map<String, String> environment;

    public SecretReader(Map<String, String> environment) {
        this.environment = Map.copyOf(environment);
    }

    public String read(SecretRef ref, Duration timeout) throws SourceException {
        return read(ref, timeout, '~');
    }

    /** A password goes into a body, so unlike a token it may hold any letter. */
    String readPassword(SecretRef ref, Duration timeout) throws SourceException {
        return read(ref, timeout, Character.MAX_VALUE);
    }

    private String read(SecretRef ref, Duration timeout, char highest) throws SourceException {
        String fetched = fetch(ref, timeout);
        if (fetched.length() > LONGEST) {
            throw tooLong(ref);
        }
        // Copying from a web page or a chat brings no-break spaces along.
        String secret =
                ASSIGNMENT.matcher(fetched.replace('\u00A0', ' ').strip()).replaceFirst("$2");
        if (secret.isEmpty()) {
            throw SourceException.unauthorized(Message.of("secret.empty", place(ref)));
        }
        // Anything else cannot go into a header, and the HTTP library would quote it in its complaint.
        if (secret.chars().anyMatch(c -> c < ' ' || c > highest)) {
            throw SourceException.unauthorized(Message.of("secret.notOneLine", place(ref)));
        }
        return secret;
    }

    /** Where the secret is kept. A name that may be a pasted token is masked. */
    public static Message describe(SecretRef ref) {
        if (ref instanceof SecretRef.InEnvironment env) {
            return Message.of(
                    "secret.place.env",
                    PastedSecrets.readsLikeVariable(env.variable()) ? env.variable() : Masking.MASK);
        }
        if (ref instanceof SecretRef.InFile file) {
            return Message.of("secret.place.file", PastedSecrets.shown(file.path()));
        }
        if (ref instanceof SecretRef.FromCommand command) {
            return Message.of("secret.place.command", shownProgram(command));
        }
        return ref instanceof SecretRef.Typed ? Message.of("connections.typed") : Message.of("secret.place.keyring");
    }

    /** For a secret that was found, so its variable's name is a real one. */
    private static Message place(SecretRef ref) {
        return ref instanceof SecretRef.InEnvironment env
                ? Message.of("secret.place.env", env.variable())
                : describe(ref);
    }

    private String fetch(SecretRef ref, Duration timeout) throws SourceException {
        if (ref instanceof SecretRef.InEnvironment env) {
            return fromEnvironment(env.variable());
        }
        if (ref instanceof SecretRef.InFile file) {
            return fromFile(file);
        }
        if (ref instanceof SecretRef.FromCommand command) {
            return fromCommand(command, timeout);
        }
        return ref instanceof SecretRef.Typed typed
                ? typed.secret()
                : fromKeyring(((SecretRef.InKeyring) ref).account());
    }

    private String fromEnvironment(String variable) throws SourceException {
        String value = environment.get(variable);
        if (value == null) {
            throw SourceException.unauthorized(
                    PastedSecrets.readsLikeVariable(variable)
                            ? Message.of("secret.envUnset", variable)
                            : Message.of("secret.envUnsetHidden"));
        }
        return value;
    }

    private static String fromFile(SecretRef.InFile file) throws SourceException {
        try (InputStream in = Files.newInputStream(file.path())) {
            return decode(in.readNBytes(LONGEST + 1), file);
        } catch (IOException e) {
            String shown = PastedSecrets.shown(file.path());
            throw SourceException.unauthorized(
                    shown.equals(file.path().toString())
                            ? TextFiles.explain(file.path(), e)
                            : Message.of("secret.fileHidden", shown));
        }
    }

    private static String fromCommand(SecretRef.FromCommand command, Duration timeout) throws SourceException {
        String program = command.argv().get(0);
        try {
            Programs.Result result = Programs.run(command.argv(), command.folder(), timeout, LONGEST + 1);
            if (result.exitCode() != 0) {
                throw SourceException.unauthorized(Message.of("secret.commandFailed", program, result.exitCode()));
            }
            return decode(result.output().toByteArray(), command);
        } catch (TimeoutException e) {
            throw SourceException.unauthorized(Message.of("secret.commandHung", program, timeout));
        } catch (CharacterCodingException e) {
            throw SourceException.unauthorized(Message.of("secret.notOneLine", describe(command)));
        } catch (IOException e) {
            throw SourceException.unauthorized(Message.of("secret.commandMissing", shownProgram(command)));
        }
    }

    private static String shownProgram(SecretRef.FromCommand command) {
        try {
            return PastedSecrets.shown(Path.of(command.argv().get(0)));
        } catch (InvalidPathException e) {
            return Masking.MASK;
        }
    }

    private static String decode(byte[] bytes, SecretRef ref) throws CharacterCodingException, SourceException {
        if (bytes.length > LONGEST) {
            throw tooLong(ref);
        }
        return TextFiles.decode(bytes);
    }

    private static SourceException tooLong(SecretRef ref) {
        return SourceException.unauthorized(Message.of("secret.tooLong", place(ref), LONGEST / 1024));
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
