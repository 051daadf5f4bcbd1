package dev.pcmconsole.services.tensorfusion;

import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.http.Http;
import dev.pcmconsole.services.source.SourceException;
import java.util.Map;
import okhttp3.Request;

/** Finds the hypervisors of a connection. */
interface HypervisorFinder {
    /** Sends one GET to a hypervisor. Nothing else is ever sent, and no credentials of the console's. */
    interface Route {
        <T> T get(String path, Http.Reader<T> reader) throws SourceException;
    }

    /** By the name of their node. */
    Map<String, Route> hypervisors() throws SourceException;

    /** Adds what is known of the cards apart from their hypervisors. */
    default void enrich(ReportDraft draft) throws SourceException {}

    /** After a refusal: whether there are now other credentials to try. */
    default boolean secretChanged() {
        return false;
    }

    /**
     * For one hypervisor at a URL. Its replies do not name its node, so that is the connection's {@code node}, or else
     * the URL's host.
     */
    static HypervisorFinder direct(Connection connection, Http http) {
        Route route = new Route() {
            @Override
            public <T> T get(String path, Http.Reader<T> reader) throws SourceException {
                return http.read(
                        new Request.Builder().url(http.url(path).build()).build(), reader);
            }
        };
        return () -> Map.of(
                connection
                        .text(TensorFusionType.NODE)
                        .orElse(connection.endpoint().host()),
                route);
    }
}
