package dev.pcmconsole.services.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pcmconsole.model.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WindowStateFileTest {
    @TempDir
    Path folder;

    @Test
    void whatWasSavedComesBack() {
        Path file = folder.resolve("new/window.json");
        WindowState state = WindowStateBuilder.builder(WindowState.DEFAULT)
                .place(new WindowState.Place(1, 2, 1280, 720, true))
                .theme("light")
                .language("zh")
                .view("tasks")
                .wall(new WindowState.WallChoice(2, List.of("nodes", "gpus")))
                .build()
                .withTable(
                        "tasks",
                        TableStateBuilder.builder(TableState.DEFAULT)
                                .order(List.of("id"))
                                .sort("id")
                                .filter("作业")
                                .build());

        assertThat(new WindowStateFile(file).load()).isEqualTo(new WindowStateFile.Loaded(WindowState.DEFAULT, null));
        assertThat(new WindowStateFile(file).save(state)).isEmpty();
        assertThat(new WindowStateFile(file).load()).isEqualTo(new WindowStateFile.Loaded(state, null));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "[]", "{\"version\": 1, \"tab", "{\"tables\": 3}"})
    void aDamagedFileIsKeptAsideAndReported(String text) throws IOException {
        WindowStateFile.Loaded loaded =
                new WindowStateFile(Files.writeString(folder.resolve("window.json"), text)).load();

        assertThat(loaded.state()).isEqualTo(WindowState.DEFAULT);
        assertThat(loaded.problem().key()).isEqualTo("window.state.damaged");
        assertThat(folder.resolve("window.json.damaged")).hasContent(text);
    }

    @Test
    void aNewerFileIsNeverOverwritten() throws IOException {
        Path file = Files.writeString(folder.resolve("window.json"), "{\"version\": 99}");
        WindowStateFile store = new WindowStateFile(file);

        assertThat(store.load().problem().key()).isEqualTo("window.state.newer");
        assertThat(store.save(WindowState.DEFAULT)).isEmpty();
        assertThat(file).hasContent("{\"version\": 99}");
    }

    @Test
    void missingPartsAreEmpty() throws IOException {
        Path file = Files.writeString(
                folder.resolve("window.json"), "{\"version\": 1, \"tables\": {\"a\": {}, \"b\": null}}");

        WindowState state = new WindowStateFile(file).load().state();

        assertThat(state.wall()).isEqualTo(WindowState.WallChoice.NONE);
        assertThat(state.table("a").order()).isEmpty();
        assertThat(state.table("a").filter()).isEmpty();
        assertThat(state.table("b")).isEqualTo(TableState.DEFAULT);
    }

    @Test
    void aFailedSaveSaysSo() throws IOException {
        Path inTheWay = Files.writeString(folder.resolve("state"), "");

        assertThat(new WindowStateFile(inTheWay.resolve("window.json")).save(WindowState.DEFAULT))
                .map(Message::key)
                .hasValue("window.state.notSaved");
    }
}
