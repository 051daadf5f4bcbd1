package dev.pcmconsole.services.kubernetes.api;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.http.Http;
import dev.pcmconsole.services.http.ReplyLimits;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.source.UnknownOutcome;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import okhttp3.MediaType;
import okhttp3.Request;
import okhttp3.RequestBody;
import org.jspecify.annotations.Nullable;

/** The calls that the console makes to one Kubernetes API server. Any thread may use it. */
public final class ApiServer implements AutoCloseable {
    public static final String JSON = "application/json";

    public static final String JSON_PATCH = "application/json-patch+json";

    private final Connector connector;
    private final ReplyLimits limits;
    private final Discovery discovery = new Discovery(this);

    private interface Exchange<T> {
        T run(Connector.Session session, Http.Reader<T> reader) throws SourceException;
    }

    /** {@code contextName} is null for the kubeconfig's current context. */
    public ApiServer(
            Connection connection, SourceContext context, List<Path> kubeconfigs, @Nullable String contextName) {
        connector = new Connector(connection, context, kubeconfigs, contextName);
        limits = context.http().limits();
    }

    public ReplyLimits limits() {
        return limits;
    }

    /** Which context and server the kubeconfig gives. */
    public Message describe() throws SourceException {
        Kubeconfig config = connector.session().config();
        return Message.of(
                "kubernetes.doctor.context",
                config.context(),
                Masking.text(config.cluster().server().toString()));
    }

    /** What aims kubectl at the same cluster, once the kubeconfig has been read. No I/O. */
    public Optional<List<String>> kubectlOptions() {
        return connector.kubectlOptions();
    }

    /** The version in which this server has a kind. It fails with a 404 if the kind is not installed. */
    public String apiVersion(ApiKind kind) throws Refusal {
        return kind.custom()
                ? discovery.apiVersion(kind).orElseThrow(() -> new Refusal(404, kind.resource()))
                : kind.usualApiVersion();
    }

    /** The path of a list, in one namespace or, given an empty name, in all. */
    public String path(ApiKind kind, String namespace) throws Refusal {
        return kind.path(apiVersion(kind), namespace);
    }

    public String path(Ref object) throws Refusal {
        return path(object.kind(), object.namespace()) + "/" + object.name();
    }

    /** Makes the next use of a custom kind ask again whether it is installed, and in which version. */
    public void forgetVersions() {
        discovery.forget();
    }

    public <T> T get(String path, Map<String, String> query, Http.Reader<T> reader) throws SourceException {
        return signedIn(
                (session, checked) ->
                        session.http().read(session.request(path, query).build(), checked),
                reader);
    }

    /** One page of a list. With {@code metadataOnly} a server that can leaves out the rest of each object. */
    public <T> T list(String path, Map<String, String> query, boolean metadataOnly, Http.Reader<T> reader)
            throws SourceException {
        return signedIn(
                (session, checked) -> session.http()
                        .read(
                                accepting(session.request(path, query), metadataOnly, "List")
                                        .build(),
                                checked),
                reader);
    }

    public JsonNode tree(String path, Map<String, String> query) throws SourceException {
        return get(path, query, reply -> Refusal.unless(reply).tree());
    }

    /** The object of that name, whatever its uid. */
    public Optional<JsonNode> find(Ref object) throws SourceException {
        try {
            JsonNode found = tree(path(object), Map.of());
            // Other JSON would pass for another object of that name, and so prove that this one is gone.
            if (!found.has("metadata")) {
                throw SourceException.error(notKubernetes(found));
            }
            return Optional.of(found);
        } catch (Refusal e) {
            if (e.code() == 404) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** The object with that uid. It fails if the object is gone, or if another has taken its name. */
    public JsonNode require(Ref object) throws SourceException {
        JsonNode found =
                find(object).orElseThrow(() -> SourceException.error(Message.of("kubernetes.gone", object.label())));
        if (!Ref.of(object.kind(), found).equals(object)) {
            throw SourceException.error(Message.of("kubernetes.replaced", object.label()));
        }
        return found;
    }

    /** Reads a watch or a log. Compression would hold its lines back. */
    public <T> T follow(String path, Map<String, String> query, Duration silence, Http.Reader<T> reader)
            throws SourceException {
        return follow(path, query, false, silence, reader);
    }

    public <T> T follow(
            String path, Map<String, String> query, boolean metadataOnly, Duration silence, Http.Reader<T> reader)
            throws SourceException {
        return signedIn(
                (session, checked) -> session.http()
                        .follow(
                                accepting(session.request(path, query), metadataOnly, "")
                                        .header("Accept-Encoding", "identity")
                                        .build(),
                                silence,
                                checked),
                reader);
    }

    /** Sent once. The server may go on with a write after it has answered with a 5xx, so that is an unknown outcome. */
    public JsonNode write(String method, String path, String contentType, JsonNode body) throws SourceException {
        // Otherwise a field that an older CRD lacks is dropped, and the patch is answered as if it had worked.
        Map<String, String> query = method.equals("PATCH") ? Map.of("fieldValidation", "Strict") : Map.of();
        Connector.Session session = connector.session();
        RequestBody content =
                RequestBody.create(body.toString().getBytes(StandardCharsets.UTF_8), MediaType.get(contentType));
        try {
            return session.http()
                    .write(session.request(path, query).method(method, content).build(), reply -> {
                        if (!Refusal.unless(reply).isJson()) {
                            throw new UnknownOutcome(Message.of(
                                    "action.noAnswer", reply.unexpected().reason()));
                        }
                        JsonNode answer = reply.tree();
                        if (!answer.has("kind") && !answer.has("metadata")) {
                            throw new UnknownOutcome(Message.of("action.noAnswer", notKubernetes(answer)));
                        }
                        return answer;
                    });
        } catch (Refusal e) {
            throw e.code() >= 500 && !e.severalBudgets()
                    ? new UnknownOutcome(Message.of("action.noAnswer", e.reason()))
                    : e;
        }
    }

    /** Whether the kubeconfig has changed since it was read, or a token or certificate file that is in use. */
    public boolean kubeconfigChanged() {
        return connector.filesChanged();
    }

    /** Ends every call in flight. The next reads the kubeconfig again. */
    public void disconnect() {
        connector.disconnect();
    }

    @Override
    public void close() {
        connector.close();
    }

    private static Request.Builder accepting(Request.Builder request, boolean metadataOnly, String suffix) {
        return metadataOnly
                ? request.header("Accept", JSON + ";as=PartialObjectMetadata" + suffix + ";g=meta.k8s.io;v=v1," + JSON)
                : request;
    }

    private static Message notKubernetes(JsonNode reply) {
        return Message.of("kubernetes.notObject", Masking.excerpt(reply.toString()));
    }

    /** A read that meets a 401 is sent once more, if fetching the credentials again gives other ones. */
    private <T> T signedIn(Exchange<T> exchange, Http.Reader<T> reader) throws SourceException {
        Connector.Session session = connector.session();
        try {
            return attempt(exchange, session, reader);
        } catch (Refusal e) {
            if (e.code() != 401 || !connector.renew(session)) {
                throw e;
            }
            return attempt(exchange, connector.session(), reader);
        }
    }

    private static <T> T attempt(Exchange<T> exchange, Connector.Session session, Http.Reader<T> reader)
            throws SourceException {
        try {
            return exchange.run(session, reply -> reader.read(reply.status() == 401 ? Refusal.unless(reply) : reply));
        } catch (Refusal e) {
            throw e.notSignedIn() ? e.because(session.whyNotSignedIn()) : e;
        }
    }
}
