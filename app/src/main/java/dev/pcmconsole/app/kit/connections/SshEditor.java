package dev.pcmconsole.app.kit.connections;

import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.services.config.Draft;
import dev.pcmconsole.services.text.Texts;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;

/** The host that a connection logs in to, with an optional configuration file and setup line. */
final class SshEditor extends ValueEditor {
    private final TextField host;
    private final TextField config;
    private final TextField setup;

    SshEditor(Draft connection, Texts texts) {
        super(texts);
        Draft keys = connection.mapping("ssh");
        host = field(keys.yaml().isEmpty() ? connection.text("ssh") : keys.text("host"), texts.get("ssh.form.host"));
        config = field(keys.text("config"), texts.get("ssh.form.config"));
        setup = field(keys.text("setup"), texts.get("ssh.form.setup"));
        host.setId("ssh-host");
        config.setId("ssh-config");
        setup.setId("ssh-setup");
        getChildren().addAll(host, Styled.as(new HBox(config, setup), "value-row", "pair"));
    }

    @Override
    String yaml() {
        if (typed(config).isEmpty() && typed(setup).isEmpty()) {
            return typed(host).isEmpty() ? "" : Draft.quoted(typed(host));
        }
        return Draft.EMPTY
                .withText("host", typed(host))
                .withText("config", typed(config))
                .withText("setup", typed(setup))
                .line();
    }
}
