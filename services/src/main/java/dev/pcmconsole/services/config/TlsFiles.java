package dev.pcmconsole.services.config;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** PEM files: authorities to trust beside the system's, and a client certificate with its key. */
public record TlsFiles(
        @Nullable Path ca, @Nullable Path cert, @Nullable Path key) {}
