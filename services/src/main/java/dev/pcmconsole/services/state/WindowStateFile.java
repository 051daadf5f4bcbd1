package dev.pcmconsole.services.state;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.system.AtomicFiles;
import dev.pcmconsole.services.system.TextFiles;
import java.io.CharConversionException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps the window's state on disk. A file that is damaged, or from a newer version, is never overwritten. */
public final class WindowStateFile {
    /** The state to start with, and what to tell the operator if it is not the one that was saved. */
    public record Loaded(WindowState state, @Nullable Message problem) {}

    private final Path file;
    private final JsonMapper json = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(SerializationFeature.INDENT_OUTPUT)
            .withConfigOverride(
                    List.class, type -> type.setSetterInfo(JsonSetter.Value.construct(Nulls.AS_EMPTY, Nulls.SKIP)))
            .withConfigOverride(
                    Map.class, type -> type.setSetterInfo(JsonSetter.Value.construct(Nulls.AS_EMPTY, Nulls.SKIP)))
            .withConfigOverride(
                    String.class, type -> type.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)))
            .build();
    private boolean writable = true;

    public WindowStateFile(Path file) {
        this.file = file;
    }

    public synchronized Loaded load() {
        try {
            JsonNode tree = json.readTree(Files.readAllBytes(file));
            if (tree.path("version").asInt() > WindowState.VERSION) {
                return leaveAlone(Message.of("window.state.newer", file.toString()));
            }
            return tree.isObject() ? new Loaded(json.treeToValue(tree, WindowState.class), null) : setAside();
        } catch (NoSuchFileException firstRun) {
            return new Loaded(WindowState.DEFAULT, null);
        } catch (JsonProcessingException | CharConversionException damaged) {
            return setAside();
        } catch (IOException e) {
            return leaveAlone(TextFiles.explain(file, e));
        }
    }

    /** Returns why it could not be saved, if it could not. */
    public synchronized Optional<Message> save(WindowState state) {
        try {
            if (writable) {
                AtomicFiles.write(file, json.writeValueAsBytes(state));
            }
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of(Message.of("window.state.notSaved", TextFiles.explain(file, e)));
        }
    }

    private Loaded setAside() {
        Path kept = file.resolveSibling(file.getFileName() + ".damaged");
        try {
            Files.move(file, kept, StandardCopyOption.REPLACE_EXISTING);
            return new Loaded(WindowState.DEFAULT, Message.of("window.state.damaged", kept.toString()));
        } catch (IOException e) {
            return leaveAlone(TextFiles.explain(file, e));
        }
    }

    private Loaded leaveAlone(Message problem) {
        writable = false;
        return new Loaded(WindowState.DEFAULT, problem);
    }
}
