package dev.pcmconsole.services.kubernetes.api;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Who the console is to the API server.
 *
 * @param authorization the header's value
 * @param expires when it must be fetched again
 */
record Identity(
        @Nullable String authorization,
        @Nullable PemText cert,
        @Nullable PemText key,
        Instant expires) {
    static final Identity ANONYMOUS = new Identity(null, null, null, Instant.MAX);

    @Override
    public String toString() {
        return "Identity[" + expires + "]";
    }
}
