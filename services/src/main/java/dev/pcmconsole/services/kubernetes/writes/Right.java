package dev.pcmconsole.services.kubernetes.writes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.kubernetes.api.ApiKind;
import dev.pcmconsole.services.kubernetes.api.Ref;

/**
 * One thing that RBAC allows or forbids.
 *
 * @param resource as a Role names it: {@code jobs.batch}
 * @param namespace empty for an object of the whole cluster, or for all namespaces
 * @param name empty for every object of the kind
 */
record Right(String verb, String resource, String subresource, String namespace, String name) {
    static Right to(String verb, Ref object) {
        return new Right(verb, object.kind().resource(), "", object.namespace(), object.name());
    }

    static Right to(String verb, ApiKind kind, String namespace) {
        return new Right(verb, kind.resource(), "", namespace, "");
    }

    Right on(String part) {
        return new Right(verb, resource, part, namespace, name);
    }

    Right forAnyName() {
        return new Right(verb, resource, subresource, namespace, "");
    }

    Message lacked() {
        String what = resource + (subresource.isEmpty() ? "" : "/" + subresource);
        return namespace.isEmpty()
                ? Message.of("kubeaction.right.lacked", verb, what)
                : Message.of("kubeaction.right.lackedIn", verb, what, namespace);
    }

    /** The question to the server. It stores nothing, and any user may ask it. */
    JsonNode review() {
        String[] pluralAndGroup = resource.split("\\.", 2);
        ObjectNode review = Json.MAPPER
                .createObjectNode()
                .put("apiVersion", "authorization.k8s.io/v1")
                .put("kind", "SelfSubjectAccessReview");
        review.withObject("/spec/resourceAttributes")
                .put("verb", verb)
                .put("resource", pluralAndGroup[0])
                .put("group", pluralAndGroup.length > 1 ? pluralAndGroup[1] : "")
                .put("subresource", subresource)
                .put("namespace", namespace)
                .put("name", name);
        return review;
    }
}
