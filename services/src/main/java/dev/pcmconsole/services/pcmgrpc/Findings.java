package dev.pcmconsole.services.pcmgrpc;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.source.Skipped;
import dev.pcmconsole.services.source.SourceException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The problems and notes that one round reports beside its rows. */
final class Findings {
    private final List<Message> problems = new ArrayList<>();
    private final List<Message> notes = new ArrayList<>();
    private final Map<String, Skipped> skipped = new TreeMap<>();

    synchronized void failed(SourceException cause, Message message) {
        (cause instanceof RpcFailures.NotOffered ? notes : problems).add(message);
    }

    synchronized void note(Message note) {
        notes.add(note);
    }

    synchronized void skipped(String list, String cause) {
        skipped.computeIfAbsent(list, Skipped::new).add(cause);
    }

    synchronized List<Message> problems() {
        return Stream.concat(problems.stream(), skipped.values().stream().flatMap(list -> list.problem().stream()))
                .toList();
    }

    synchronized List<Message> notes() {
        return List.copyOf(notes);
    }
}
