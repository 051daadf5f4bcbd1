package dev.pcmconsole.app.kit.federation;

import dev.pcmconsole.app.kit.form.Form;
import dev.pcmconsole.app.kit.form.Input;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ai.Cluster;
import dev.pcmconsole.model.ai.ClusterField;
import dev.pcmconsole.services.text.Texts;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javafx.scene.control.TextField;
import org.jspecify.annotations.Nullable;

/** The fields of a cluster's record, empty for a new cluster. A secret is never shown, and stays unless one is typed. */
final class ClusterForm {
    final Form form;

    private final @Nullable Cluster before;
    private final Map<ClusterField, Input<? extends TextField>> inputs = new EnumMap<>(ClusterField.class);

    /** Adds its fields to the form. */
    ClusterForm(Form form, @Nullable Cluster before, Texts texts) {
        this.form = form;
        this.before = before;
        form.sendOnlyChanges();
        form.row(
                add(ClusterField.NAME, "clusters.field.name").required().hint(texts.get("clusters.name.hint")),
                add(ClusterField.NICKNAME, "clusters.field.nickname").hint(texts.get("clusters.nickname.hint")));
        form.row(
                add(ClusterField.SERVER, "clusters.field.server")
                        .hint(texts.get("clusters.server.hint"))
                        .warn(this::movedAddress),
                add(ClusterField.MONITOR_SERVER, "clusters.field.monitorServer")
                        .hint(texts.get("clusters.monitorServer.hint"))
                        .warn(this::unfollowable));
        form.row(
                add(ClusterField.DESCRIPTION, "clusters.field.description"),
                add(ClusterField.LOCATION, "clusters.field.location"));
        form.row(
                add(ClusterField.REGION, "clusters.field.region"),
                add(ClusterField.PROJECT_ID, "clusters.field.projectId"),
                add(ClusterField.VERSION, "clusters.field.version"),
                add(ClusterField.LABEL, "clusters.field.label"));

        form.row(
                add(ClusterField.AUTH_TYPE, "clusters.field.authType"),
                add(ClusterField.USERNAME, "clusters.field.username"),
                add(ClusterField.PASSWORD, "clusters.field.password"));
        Input<? extends TextField> token = add(ClusterField.TOKEN, "clusters.field.token");
        form.row(token, add(ClusterField.AK, "clusters.field.ak"), add(ClusterField.SK, "clusters.field.sk"));

        // A dialog is as high as its hints are at their preferred width.
        inputs.values().forEach(input -> input.setPrefWidth(360));
        if (before != null) {
            inputs.forEach((field, input) -> input.control()
                    .setPromptText(field.secret() && before.hasToken() ? texts.get("clusters.unchanged") : ""));
            token.warn(() -> before.hasToken() || !token.text().isEmpty()
                    ? Optional.empty()
                    : Optional.of(Message.of("clusters.noToken")));
            Objects.requireNonNull(inputs.get(ClusterField.NAME))
                    .warn(() -> changes().containsKey(ClusterField.NAME)
                            ? Optional.of(Message.of("clusters.name.changed"))
                            : Optional.empty());
        }
    }

    Map<ClusterField, String> changes() {
        Map<ClusterField, String> changes = new EnumMap<>(ClusterField.class);
        inputs.forEach((field, input) -> {
            // A password may begin or end with a space.
            String typed = field == ClusterField.PASSWORD ? input.control().getText() : input.text();
            if (!typed.equals(shown(field))) {
                changes.put(field, typed);
            }
        });
        return changes;
    }

    private Input<? extends TextField> add(ClusterField field, String key) {
        Input<? extends TextField> input = field.secret() ? form.secret(key) : form.text(key, shown(field));
        inputs.put(field, input);
        return input;
    }

    /** A field of one line drops control characters, which must not count as a change. */
    private String shown(ClusterField field) {
        return before == null
                ? ""
                : before.field(field).replaceAll("\\p{Cntrl}", "").strip();
    }

    private Optional<Message> movedAddress() {
        return before != null && changes().containsKey(ClusterField.SERVER)
                ? Optional.of(Message.of("clusters.server.hint"))
                : Optional.empty();
    }

    private Optional<Message> unfollowable() {
        String url = changes().getOrDefault(ClusterField.MONITOR_SERVER, "");
        return url.isEmpty() || url.matches("(?i)https?://\\S+")
                ? Optional.empty()
                : Optional.of(Message.of("clusters.monitorServer.notUrl"));
    }
}
