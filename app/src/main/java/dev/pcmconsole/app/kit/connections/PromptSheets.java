package dev.pcmconsole.app.kit.connections;

import dev.pcmconsole.app.kit.ui.Sheet;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.services.ssh.Prompts;
import dev.pcmconsole.services.text.Printable;
import dev.pcmconsole.services.text.Texts;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.PasswordField;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Shows each question of ssh in a dialog, as plain text. */
record PromptSheets(ViewContext context) implements Prompts {
    @Override
    public Optional<String> answer(Prompt prompt) {
        CompletableFuture<Optional<String>> answer = new CompletableFuture<>();
        context.background().onFx(() -> show(prompt, answer));
        try {
            return answer.get();
        } catch (InterruptedException | ExecutionException logInHasEnded) {
            answer.complete(Optional.empty());
            return Optional.empty();
        }
    }

    private void show(Prompt prompt, CompletableFuture<Optional<String>> answer) {
        Texts texts = context.texts();
        Label question = Styled.label(
                prompt.text().lines().map(Printable::line).collect(Collectors.joining("\n")), "ssh-question");
        question.setWrapText(true);
        question.setMinHeight(Region.USE_PREF_SIZE);
        VBox body = Styled.as(new VBox(question), "gapped");
        Sheet sheet = new Sheet(texts.get("ssh.logIn.title", prompt.host()), Styled.scrolling(body), Sheet.Size.NARROW);
        Runnable dismiss = () -> answer.complete(Optional.empty());
        sheet.setOnEscape(dismiss);
        Button leave = sheet.button(texts.get("confirm.dismiss"), dismiss);
        if (prompt.confirmation()) {
            sheet.button(texts.get("ssh.logIn.yes"), () -> answer.complete(Optional.of("yes")), "accent");
            context.dialogs().open(sheet, leave);
        } else {
            PasswordField secret = new PasswordField();
            secret.setId("ssh-answer");
            secret.setAccessibleText(question.getText());
            Runnable send = () -> answer.complete(Optional.of(secret.getText()));
            secret.setOnAction(event -> send.run());
            body.getChildren().add(secret);
            sheet.button(texts.get("ssh.logIn.send"), send, "accent");
            context.dialogs().open(sheet, secret);
        }
        var unused = answer.thenRun(
                () -> context.background().onFx(() -> context.dialogs().close(sheet)));
    }
}
