package dev.pcmconsole.services.source;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.http.Http;
import java.util.List;
import java.util.Map;

/** Reads from a Kubernetes connection's API server with that connection's credentials. Any thread may call it. */
public interface KubernetesReads {
    /**
     * Sends one GET. The reader is given every reply, whatever its status.
     *
     * @param path such as {@code api/v1/namespaces/a/pods/b:8000/proxy/api/v1/devices}, with no leading slash
     */
    <T> T get(String path, Map<String, String> query, Http.Reader<T> reader) throws SourceException;

    /** The items of a list. Other JSON, such as a gateway's refusal with HTTP 200, must not pass for an empty one. */
    static JsonNode items(JsonNode list) throws SourceException {
        JsonNode items = list.path("items");
        if (!items.isArray() && !items.isNull()) {
            throw SourceException.error(Message.of("kubernetes.notList"));
        }
        return items;
    }

    /** The namespaces that the connection is limited to, or none if it reads them all. */
    List<String> namespaces();

    /** After a refusal: whether the kubeconfig or its token file has changed. */
    boolean secretChanged();
}
