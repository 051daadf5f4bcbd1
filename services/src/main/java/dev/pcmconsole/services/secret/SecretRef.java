package dev.pcmconsole.services.secret;

import java.nio.file.Path;
import java.util.List;

/** Where a secret is kept. The configuration never holds the secret itself. */
public sealed interface SecretRef {
    record InEnvironment(String variable) implements SecretRef {}

    record InFile(Path path) implements SecretRef {}

    /** Typed into a form and not saved yet, for testing the connection. */
    record Typed(String secret) implements SecretRef {
        @Override
        public String toString() {
            return "Typed";
        }
    }

    /** A program that prints it, run in the configuration's folder and not through a shell. */
    record FromCommand(List<String> argv, Path folder) implements SecretRef {}

    /** The system's keyring, under the connection's name. */
    record InKeyring(String account) implements SecretRef {}
}
