package dev.pcmconsole.app.kit.submit;

import dev.pcmconsole.app.testing.TestConsole;
import javafx.scene.control.MenuButton;

/** Steps that the flows on the demo and on a real Slurm share. */
final class SubmitSteps {
    private SubmitSteps() {}

    /** The view's button becomes a menu where it has several forms. */
    static void openForm(TestConsole console, String label) {
        if (console.find(".accent", any -> true) instanceof MenuButton) {
            console.click(".accent");
        }
        console.click(label);
    }

    static void confirm(TestConsole console, String outcome) {
        console.click("#confirm");
        console.awaitText(outcome);
        console.click("Close");
    }
}
