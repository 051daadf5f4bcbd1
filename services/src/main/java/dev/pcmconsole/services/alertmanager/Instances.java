package dev.pcmconsole.services.alertmanager;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.config.Connection;
import dev.pcmconsole.services.source.SourceContext;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.system.BoundedExecutor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The servers of one connection. They share their silences, but never their alerts. */
final class Instances {
    interface Call<T> {
        T on(Instance instance) throws SourceException;
    }

    /** The answers in the order of the configuration, at least one, and why each other instance gave none. */
    record Answers<T>(Map<Instance, T> given, List<Message> failures) {
        Instance first() {
            return given.keySet().iterator().next();
        }
    }

    /** Of each silence, the newest edition that any instance has. */
    record Silences(Map<String, ListedSilence> byId, Answers<List<ListedSilence>> answers) {
        /** An instance that has the silence in force. */
        Optional<Instance> holder(String id) {
            return answers.given().entrySet().stream()
                    .filter(answer -> answer.getValue().stream()
                            .anyMatch(silence -> silence.id().equals(id) && silence.inForce()))
                    .map(Map.Entry::getKey)
                    .findFirst();
        }
    }

    final List<Instance> all;

    Instances(Connection connection, SourceContext context) {
        all = AlertmanagerType.roots(connection).stream()
                .map(root -> new Instance(
                        root,
                        root.equals(connection.url())
                                ? context.http()
                                : context.http().at(root),
                        connection.text(AlertmanagerType.USER),
                        context))
                .toList();
    }

    /** Asks them all at once. It fails, as the first one did, only if all do. */
    <T> Answers<T> ask(Call<T> call) throws SourceException {
        Map<Instance, T> answers = new ConcurrentHashMap<>();
        Map<Instance, SourceException> failures = new ConcurrentHashMap<>();
        Consumer<Instance> one = instance -> {
            try {
                answers.put(instance, call.on(instance));
            } catch (SourceException e) {
                failures.put(instance, e);
            }
        };
        if (all.size() == 1) {
            all.forEach(one);
        } else {
            BoundedExecutor.forEach("alertmanager", all.size(), all, one);
        }
        if (answers.isEmpty()) {
            throw requireNonNull(failures.get(all.get(0)));
        }
        Map<Instance, T> given = new LinkedHashMap<>();
        List<Message> reasons = new ArrayList<>();
        for (Instance instance : all) {
            Optional.ofNullable(answers.get(instance)).ifPresent(answer -> given.put(instance, answer));
            Optional.ofNullable(failures.get(instance))
                    .ifPresent(
                            e -> reasons.add(Message.of("alertmanager.instanceFails", instance.address, e.reason())));
        }
        return new Answers<>(given, List.copyOf(reasons));
    }

    Silences silences(Predicate<ListedSilence> wanted) throws SourceException {
        Answers<List<ListedSilence>> answers = ask(instance -> instance.silences(wanted));
        return new Silences(newest(answers.given().values().stream().flatMap(List::stream)), answers);
    }

    static Map<String, ListedSilence> newest(Stream<ListedSilence> editions) {
        return editions.collect(Collectors.toMap(
                ListedSilence::id,
                silence -> silence,
                BinaryOperator.maxBy(Comparator.comparing(ListedSilence::updated))));
    }
}
