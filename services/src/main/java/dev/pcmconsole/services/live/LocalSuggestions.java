package dev.pcmconsole.services.live;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.config.Suggestions;
import dev.pcmconsole.services.source.SourceType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Asks every type of source what it finds on this machine. */
final class LocalSuggestions {
    private LocalSuggestions() {}

    static Suggestions find(Map<String, String> environment, List<Connection> configured) {
        Set<String> taken = configured.stream().map(Connection::name).collect(Collectors.toSet());
        List<Suggestions.Item> items = new ArrayList<>();
        List<Message> problems = new ArrayList<>();
        for (SourceType type : SourceTypes.ALL) {
            Suggestions found = type.suggest(
                    environment,
                    configured.stream()
                            .filter(connection -> connection.type().name().equals(type.name()))
                            .toList());
            problems.addAll(found.problems());
            for (Suggestions.Item item : found.items()) {
                String name = freeName(item.draft().text("name"), type, taken);
                items.add(new Suggestions.Item(
                        item.title(), item.place(), item.draft().withText("name", name), item.configuredAs()));
            }
        }
        return new Suggestions(List.copyOf(items), List.copyOf(problems));
    }

    /** A name holds no slash. An Amazon context, such as {@code arn:aws:eks:…:cluster/prod}, ends in the part that matters. */
    private static String freeName(String wanted, SourceType type, Set<String> taken) {
        String last = wanted.substring(wanted.lastIndexOf('/') + 1)
                .replaceAll("\\p{Cc}", "")
                .strip();
        String stem = last.isEmpty() ? type.name() : last;
        String name = stem;
        for (int number = 2; taken.contains(name); number++) {
            name = stem + "-" + number;
        }
        return name;
    }
}
