package dev.pcmconsole.app.text;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.action.ParticipantField;
import dev.pcmconsole.model.ai.ClusterField;
import dev.pcmconsole.model.query.Field;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.model.query.WatchSchemas;
import dev.pcmconsole.services.config.Setting;
import dev.pcmconsole.services.live.SourceTypes;
import java.lang.reflect.Modifier;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.platform.commons.support.ReflectionSupport;

/** The keys that the code asks for: those written out, and those that it builds from enums, schemas and settings. */
final class UsedKeys {
    /** Strings that only look like keys: the ids of actions and controls, and the names of files and API groups. */
    private static final String LOOKALIKE =
            "(?:id\\(\\) \\{\\s*return |setId\\()\"[^\"]*\"|\"[\\w.]+\\.(?:jsonl?|yaml|io|org)\"";

    private final MainSources sources;
    private final Set<String> english;

    /** Where a key has a fallback, the English keys decide which of the two is read. */
    UsedKeys(MainSources sources, Set<String> english) {
        this.sources = sources;
        this.english = english;
    }

    Set<String> all() {
        return Stream.of(literals(), words(), headings(), facts(), connectionForm())
                .flatMap(keys -> keys)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private Stream<String> literals() {
        String bundles = english.stream().map(UsedKeys::bundleOf).distinct().collect(Collectors.joining("|"));
        String code = String.join("\n", sources.files()).replaceAll(LOOKALIKE, "");
        return Stream.concat(
                MainSources.matches("(?:\"|\\{bundle:)((?:" + bundles + ")\\.[\\w.-]*\\w)[\"}]", code),
                MainSources.matches("(?:Message\\.of|texts(?:\\(\\))?\\.get)\\(\\s*\"([\\w.-]+\\w)\"\\s*[,)]", code));
    }

    /** An enum that has one word, or is a column, needs a word for each of its constants. */
    private Stream<String> words() {
        Stream<Class<?>> worded = english.stream()
                .filter(key -> key.startsWith("word."))
                .map(key -> key.split("\\.", -1)[1])
                .distinct()
                .flatMap(name -> sources
                        .enums(name)
                        .max(Comparator.comparingLong(
                                type -> wordsOf(type).filter(english::contains).count()))
                        .stream());
        Stream<Class<?>> columns = schemas()
                .flatMap(schema -> schema.fields().stream())
                .flatMap(field ->
                        field instanceof Field.Choice<?, ?> choice ? Stream.of(choice.type()) : Stream.empty());
        return Stream.concat(worded, columns).flatMap(UsedKeys::wordsOf);
    }

    private Stream<String> headings() {
        Stream<String> declared = schemas()
                .flatMap(schema -> Stream.concat(
                        schema.fields().stream()
                                .filter(field -> !(field instanceof Field.Flag)
                                        && !field.name().equals(Schema.PARTICIPANT_KEY))
                                .map(field -> heading(schema, field.name())),
                        Stream.of(schema.name() + ".title").filter(english::contains)));
        Stream<String> derived = sources.files().stream()
                .filter(file -> file.contains("new Columns<>"))
                .flatMap(file -> MainSources.matches("(?:\\.share|new Field\\.\\w+<[^>]*>)\\(\\s*\"(\\w+)\"", file))
                .flatMap(name -> {
                    List<String> found = schemas()
                            .map(schema -> heading(schema, name))
                            .filter(english::contains)
                            .toList();
                    return found.isEmpty() ? Stream.of("field." + name) : found.stream();
                });
        return Stream.concat(declared, derived);
    }

    private String heading(Schema<?> schema, String name) {
        String own =
                schema.fleetKind() == null ? schema.name() + ".field." + name : "field." + schema.name() + "." + name;
        return english.contains(own) ? own : "field." + name;
    }

    private Stream<Schema<?>> schemas() {
        Stream<Schema<?>> constants = sources.classesWith("new SchemaBuilder<")
                .flatMap(type -> Stream.of(type.getDeclaredFields()))
                .filter(field -> Modifier.isStatic(field.getModifiers()) && field.getType() == Schema.class)
                .map(field -> (Schema<?>)
                        ReflectionSupport.tryToReadFieldValue(field, null).getOrThrow(IllegalStateException::new));
        return Stream.concat(
                constants,
                Stream.of(
                        WatchSchemas.alerts(Message::key),
                        WatchSchemas.events(Message::key),
                        WatchSchemas.differences(Message::key)));
    }

    /** The labels of what an action will send stand in the bundle of its title. */
    private Stream<String> facts() {
        Stream<String> named = sources.files().stream()
                .filter(file -> file.contains("implements Action"))
                .flatMap(file -> MainSources.matches("title\\(\\) \\{[^\"]*\"(\\w+)\\.", file)
                        .distinct()
                        .flatMap(bundle -> MainSources.matches("\\b[Ff]act\\(\\s*\"(\\w+)\"", file)
                                .map(name -> bundle + ".fact." + name)));
        return Stream.of(
                        named,
                        Stream.of("federation.fact.node", "federation.fact.queue"),
                        Stream.of(ClusterField.values()).map(field -> "rest.fact." + field.key()),
                        constants(ParticipantField.class).map(field -> "federation.fact." + field))
                .flatMap(keys -> keys);
    }

    private Stream<String> connectionForm() {
        Stream<String> settings = SourceTypes.ALL.stream()
                .flatMap(type -> type.allSettings().stream())
                .filter(setting -> setting.kind() != Setting.Kind.SECRET)
                .map(Setting::key);
        Stream<String> ways = sources.enums("Way")
                .filter(type -> type.getName().contains("TokenInputs"))
                .flatMap(UsedKeys::constants);
        return Stream.of(
                        Stream.concat(settings, Stream.of("name", "refresh", "timeout", "ca", "cert", "key"))
                                .map(key -> "key." + key),
                        SourceTypes.ALL.stream().map(type -> "about." + type.name()),
                        ways.map(way -> "way." + way),
                        sources.enums("Origin")
                                .filter(type -> type.getName().contains("HeadersEditor"))
                                .flatMap(UsedKeys::constants)
                                .map(origin -> "origin." + origin),
                        sources.enums("Route")
                                .filter(type -> type.getName().contains("LogsEditor"))
                                .flatMap(UsedKeys::constants)
                                .map(route -> "route." + route),
                        Stream.of("left.sameAs", "right.sameAs", "left.routes", "right.routes"),
                        Stream.of("env", "file", "command").map(place -> "place." + place))
                .flatMap(keys -> keys)
                .map(key -> "connections." + key);
    }

    private static Stream<String> wordsOf(Class<?> type) {
        return constants(type).map(constant -> "word." + type.getSimpleName() + "." + constant);
    }

    private static Stream<String> constants(Class<?> type) {
        return Stream.of(type.getEnumConstants()).map(constant -> Names.of((Enum<?>) constant));
    }

    static String bundleOf(String key) {
        return key.substring(0, key.indexOf('.'));
    }
}
