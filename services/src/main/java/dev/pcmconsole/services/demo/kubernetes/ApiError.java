package dev.pcmconsole.services.demo.kubernetes;

import com.fasterxml.jackson.databind.node.ObjectNode;

/** A failure that the API server reports as a Status. */
final class ApiError extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int code;

    ApiError(int code, String message) {
        super(message);
        this.code = code;
    }

    static ApiError notFound(Address address) {
        return new ApiError(404, address.plural() + " \"" + address.name() + "\" not found");
    }

    int code() {
        return code;
    }

    String json() {
        ObjectNode status = Manifests.object()
                .put("kind", "Status")
                .put("apiVersion", "v1")
                .put("status", "Failure")
                .put("message", getMessage())
                .put("code", code);
        // The demo never throttles, so this code always means a budget.
        if (code == 429) {
            status.withArray("/details/causes")
                    .addObject()
                    .put("reason", "DisruptionBudget")
                    .put("message", getMessage());
        }
        return status.toString();
    }
}
