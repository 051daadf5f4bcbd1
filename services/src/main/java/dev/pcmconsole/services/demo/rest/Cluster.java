package dev.pcmconsole.services.demo.rest;

import dev.pcmconsole.services.demo.net.Variant.Quirk;
import java.util.List;
import java.util.Map;

/** A cluster record. {@code fields} has a value for each of {@link #FIELDS} that is not blank. */
record Cluster(long id, Adapter adapter, long created, Map<String, String> fields) {
    static final List<String> SECRETS = List.of("password", "token", "ak", "sk");
    static final List<String> FIELDS = List.of(
            "name",
            "nickname",
            "description",
            "server",
            "monitorServer",
            "username",
            "password",
            "token",
            "ak",
            "sk",
            "region",
            "projectId",
            "version",
            "label",
            "ownerId",
            "authType",
            "producerDict",
            "regionDict",
            "location");

    String get(String field) {
        return fields.getOrDefault(field, "");
    }

    void write(RestOut out) {
        boolean hidden = out.variant().has(Quirk.REST_HIDE_SECRETS);
        out.id("id", id).id("adapterId", adapter.id()).time("createTime", created);
        FIELDS.forEach(field -> out.text(field, hidden && SECRETS.contains(field) ? "" : get(field)));
    }
}
