package dev.pcmconsole.services.live;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.ai.Adapter;
import dev.pcmconsole.model.ai.AiChoices;
import dev.pcmconsole.model.ai.CodeAddress;
import dev.pcmconsole.model.ai.SubmitAi;
import dev.pcmconsole.model.ai.Training;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.services.backend.AiLibrary;
import dev.pcmconsole.services.source.SourceException;
import java.util.List;
import java.util.Optional;

/** A coordinator knows only its present library, so it is not asked while a past moment is shown. */
record BarredLibrary(AiLibrary live, PastBar bar) implements AiLibrary {
    private static final Message NOT_RECORDED = Message.of("replay.noLibrary");

    @Override
    public List<Adapter> adapters(String connection) {
        return live.adapters(connection);
    }

    @Override
    public AiChoices choices(Adapter adapter) throws SourceException {
        bar.refuse(NOT_RECORDED);
        return live.choices(adapter);
    }

    @Override
    public List<String> algorithms(Adapter adapter, Training training) throws SourceException {
        bar.refuse(NOT_RECORDED);
        return live.algorithms(adapter, training);
    }

    @Override
    public String code(Adapter adapter, CodeAddress address) throws SourceException {
        bar.refuse(NOT_RECORDED);
        return live.code(adapter, address);
    }

    @Override
    public Optional<SubmitAi> submitted(Task task) {
        return live.submitted(task);
    }
}
