package dev.pcmconsole.services.backend;

import dev.pcmconsole.model.ai.Adapter;
import dev.pcmconsole.model.ai.AiChoices;
import dev.pcmconsole.model.ai.CodeAddress;
import dev.pcmconsole.model.ai.SubmitAi;
import dev.pcmconsole.model.ai.Training;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.source.SourceException;
import java.util.List;
import java.util.Optional;

/** What a coordinator's adapters offer for making an AI task. The calls that can fail block. */
public interface AiLibrary {
    /** As of the latest round, those without clusters included. */
    List<Adapter> adapters(String connection);

    AiChoices choices(Adapter adapter) throws SourceException;

    List<String> algorithms(Adapter adapter, Training training) throws SourceException;

    String code(Adapter adapter, CodeAddress address) throws SourceException;

    /** What this console recently sent for the task. A coordinator gives little of it back. */
    Optional<SubmitAi> submitted(Task task);
}
