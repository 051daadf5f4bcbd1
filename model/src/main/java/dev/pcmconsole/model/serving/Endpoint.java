package dev.pcmconsole.model.serving;

import org.jspecify.annotations.Nullable;

/**
 * A port that a job serves on.
 *
 * @param name its protocol, such as GRPC or RESTFUL
 * @param url what to give a client, where the address is known
 */
public record Endpoint(
        String name,
        int port,
        @Nullable Integer nodePort,
        @Nullable String url) {
    /** As arena writes it: {@code RESTFUL:30471->8000}. */
    public String text() {
        return (name.isEmpty() ? "" : name + ":") + (nodePort == null ? "" : nodePort + "->") + port;
    }
}
