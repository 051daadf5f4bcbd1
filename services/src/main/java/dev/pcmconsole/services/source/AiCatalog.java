package dev.pcmconsole.services.source;

import dev.pcmconsole.model.ai.Adapter;
import dev.pcmconsole.model.ai.AiChoices;
import dev.pcmconsole.model.ai.CodeAddress;
import dev.pcmconsole.model.ai.SubmitAi;
import dev.pcmconsole.model.ai.Training;
import java.util.List;
import java.util.Optional;

/** A source whose adapters list what an AI task can be made of. All but the first two calls block. */
public interface AiCatalog {
    /** As of the latest round, those without clusters included. */
    List<Adapter> adapters();

    /** The request with which this console recently submitted a task. The coordinator itself returns little of it. */
    Optional<SubmitAi> submitted(String taskName);

    AiChoices choices(String adapterId) throws SourceException;

    List<String> algorithms(String adapterId, Training training) throws SourceException;

    String code(CodeAddress address) throws SourceException;
}
