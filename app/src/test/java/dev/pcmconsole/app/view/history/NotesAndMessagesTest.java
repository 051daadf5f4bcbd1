package dev.pcmconsole.app.view.history;

import static dev.pcmconsole.app.testing.TestConsole.fx;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.app.testing.TestConsole;
import dev.pcmconsole.app.view.ViewId;
import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.action.TaskActions;
import dev.pcmconsole.model.alert.Alert;
import dev.pcmconsole.model.alert.AlertRule;
import dev.pcmconsole.model.gpu.IdleHold;
import dev.pcmconsole.model.note.Note;
import dev.pcmconsole.model.site.Node;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskState;
import dev.pcmconsole.services.backend.Actions;
import dev.pcmconsole.services.backend.Offer;
import dev.pcmconsole.services.demo.DemoConnections;
import dev.pcmconsole.services.demo.DemoOptions;
import dev.pcmconsole.services.history.History;
import dev.pcmconsole.services.text.Texts;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.util.List;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Shift notes, the handover's people and the ready messages, in the window. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class NotesAndMessagesTest {
    private static final String CONTACTS = """
            contacts:
              ridgeway-campus: {name: Campus HPC, email: hpc@example.org}
              imaging: {name: Mei, email: mei@example.org}
            """;

    private TestConsole console;
    private Texts texts;

    @BeforeAll
    void open(@TempDir Path folder) throws Exception {
        console = TestConsole.onDemo(
                folder, Clock.systemUTC(), DemoOptions.DEFAULT, DemoConnections.ALL, text -> text + CONTACTS);
        texts = console.texts;
        console.live().watch().judge();
        console.live().watch().record();
        console.resize(1280, 720);
    }

    @AfterAll
    void close() {
        console.close();
    }

    @Test
    void aRefusedNoteStaysInItsFormAndThenShowsOnItsNodeAndInTheHandoverWithTheActions() throws Exception {
        String typed = "The <b>NIC</b> drops packets.\nVendor case 4711.";
        Node node = console.fleet().nodes().get(0);
        console.open(RowKind.NODES, node);
        console.press(KeyCode.SHIFT, KeyCode.N);
        console.fill("notes.field.text", typed);
        execute("CREATE TRIGGER refuse BEFORE INSERT ON notes BEGIN SELECT RAISE(ABORT, 'not for viewers'); END");
        console.click(texts.get("notes.save"));
        assertThat(console.text(".sheet")).contains("not for viewers");
        assertThat(content("notes.field.text")).isEqualTo(typed);
        console.picture("note-refused");

        execute("DROP TRIGGER refuse");
        console.click(texts.get("notes.save"));
        assertThat(console.text(".detail-pane")).contains(typed, console.backend.user());
        console.picture("note-on-node");

        Alert down = alert(AlertRule.NODE_DOWN);
        console.open(RowKind.ALERTS, down);
        console.click(texts.get("alerts.acknowledge"));
        console.fill("alerts.acknowledge.note", "Called the site");
        console.picture("acknowledge-note");
        console.press(KeyCode.ENTER);
        console.awaitText("Called the site");
        Task cancelled = cancelOne();

        console.show(ViewId.HISTORY);
        console.click(texts.get("notes.add"));
        console.fill("notes.field.text", "Power test at six");
        console.press(KeyCode.SHORTCUT, KeyCode.ENTER);
        console.awaitText(texts.get("handover.notes", 2));
        console.picture("handover-people");
        console.click(texts.get("handover.copy"));
        assertThat(clipboard())
                .containsSubsequence(
                        "Called the site",
                        "Power test at six",
                        "\\<b\\>NIC",
                        node.name(),
                        "Cancel task",
                        cancelled.id());

        console.click(texts.get("notes.title"));
        console.picture("notes");
        console.click(texts.get("notes.remove"));
        console.picture("note-remove");
        console.click(texts.get("notes.remove.do"));
        assertThat(console.rows(Note.class)).extracting(Note::text).containsExactly(typed);
    }

    @Test
    void anOutageGivesItsSiteAllTheWorkThatIsHitAndEachTenantItsOwn() throws Exception {
        Alert silent = alert(AlertRule.PARTICIPANT_SILENT);
        List<Task> hit = console.fleet().tasks().stream()
                .filter(task ->
                        task.isOn(silent.participant().key()) && !task.state().finished())
                .toList();
        Task first = hit.get(0);
        console.open(RowKind.ALERTS, silent);
        console.click(texts.get("contacts.button"));
        console.choose("contacts.to", silent.name());
        console.picture("message-outage");
        console.click(texts.get("contacts.copy"));
        assertThat(clipboard())
                .containsSubsequence(
                        "[DEMO]",
                        texts.get(silent.finding().headline()),
                        texts.formats().zonedTime(silent.since()),
                        first.label());

        console.choose("contacts.to", first.tenant());
        assertThat(content("contacts.body"))
                .contains(first.label())
                .doesNotContain(hit.stream()
                        .filter(task -> !first.tenant().equals(task.tenant()))
                        .map(Task::label)
                        .toList());
        console.click(texts.get("form.discard"));

        console.open(
                RowKind.ALERTS,
                console.fleet().alerts().stream()
                        .filter(any -> any.finding().rule() == AlertRule.NODE_DOWN
                                && "ridgeway-campus".equals(any.participantName()))
                        .findFirst()
                        .orElseThrow());
        console.press(KeyCode.SHIFT, KeyCode.M);
        assertThat(console.text(".sheet")).contains("hpc@example.org", "Hello Campus HPC,", "rw-cn07");
        console.click(texts.get("form.discard"));
    }

    @Test
    void anIdleHoldersTenantIsToldWhichCardsAndSinceWhen() throws Exception {
        console.show(ViewId.GPUS);
        console.click("#gpus-idle");
        console.filter("tenant:imaging");
        IdleHold hold = console.rows(IdleHold.class).get(0);
        console.click(texts.get("contacts.button"));
        console.picture("message-idle");

        assertThat(console.text(".sheet")).contains("mei@example.org");
        assertThat(content("contacts.body"))
                .containsSubsequence(
                        "Hello Mei,",
                        hold.cards().get(0).name(),
                        texts.formats().zonedTime(hold.since()),
                        hold.name());
        console.click(texts.get("form.discard"));

        console.open(
                RowKind.ALERTS,
                console.fleet().alerts().stream()
                        .filter(any -> any.finding().rule() == AlertRule.GPU_IDLE
                                && any.isOn(hold.participant().key()))
                        .findFirst()
                        .orElseThrow());
        console.press(KeyCode.SHIFT, KeyCode.M);
        assertThat(content("contacts.body")).containsSubsequence("Hello Mei,", hold.name());
        console.click(texts.get("form.discard"));
    }

    private Alert alert(AlertRule rule) {
        return console.fleet().alerts().stream()
                .filter(alert -> alert.finding().rule() == rule)
                .findFirst()
                .orElseThrow();
    }

    private Task cancelOne() {
        Task task = console.fleet().tasks().stream()
                .filter(row -> row.origins().get(0).source().equals("harbor-slurm")
                        && row.state() == TaskState.PENDING
                        && row.arrayId() == null)
                .findFirst()
                .orElseThrow();
        Actions actions = console.backend.actions();
        actions.send(new TaskActions.Cancel(), (Offer.Ready) actions.offer(TaskActions.Cancel.class, task));
        return task;
    }

    private void execute(String sql) throws SQLException {
        Path file = History.fileFor(
                console.auditFile().getParent(), console.backend.config().file());
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file + "?busy_timeout=30000");
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private String content(String field) {
        TextInputControl input = (TextInputControl) console.find(field, TextInputControl.class::isInstance);
        return fx(() -> input.getText());
    }

    private static String clipboard() {
        return fx(() -> Clipboard.getSystemClipboard().getString());
    }
}
