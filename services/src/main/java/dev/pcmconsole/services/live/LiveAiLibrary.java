package dev.pcmconsole.services.live;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ai.Adapter;
import dev.pcmconsole.model.ai.AiChoices;
import dev.pcmconsole.model.ai.CodeAddress;
import dev.pcmconsole.model.ai.SubmitAi;
import dev.pcmconsole.model.ai.Training;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.backend.AiLibrary;
import dev.pcmconsole.services.engine.Engine;
import dev.pcmconsole.services.source.AiCatalog;
import dev.pcmconsole.services.source.SourceCalls;
import dev.pcmconsole.services.source.SourceException;
import java.util.List;
import java.util.Optional;

/** The lists of the coordinator that an adapter belongs to. */
record LiveAiLibrary(Engine engine) implements AiLibrary {
    @Override
    public List<Adapter> adapters(String connection) {
        return catalog(connection).map(AiCatalog::adapters).orElse(List.of());
    }

    @Override
    public AiChoices choices(Adapter adapter) throws SourceException {
        return SourceCalls.guarded(engine.redactor(), () -> catalogOf(adapter).choices(adapter.id()));
    }

    @Override
    public List<String> algorithms(Adapter adapter, Training training) throws SourceException {
        return SourceCalls.guarded(engine.redactor(), () -> catalogOf(adapter).algorithms(adapter.id(), training));
    }

    @Override
    public String code(Adapter adapter, CodeAddress address) throws SourceException {
        return SourceCalls.guarded(engine.redactor(), () -> catalogOf(adapter).code(address));
    }

    @Override
    public Optional<SubmitAi> submitted(Task task) {
        return task.origins().stream()
                .flatMap(origin -> catalog(origin.source()).flatMap(catalog -> catalog.submitted(task.name())).stream())
                .findFirst();
    }

    private AiCatalog catalogOf(Adapter adapter) throws SourceException {
        return catalog(adapter.connection())
                .orElseThrow(() -> SourceException.error(Message.of("action.connectionChanged", adapter.connection())));
    }

    private Optional<AiCatalog> catalog(String connection) {
        return engine.source(connection).flatMap(source -> source.capability(AiCatalog.class));
    }
}
