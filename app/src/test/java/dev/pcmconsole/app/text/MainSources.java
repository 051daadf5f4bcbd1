package dev.pcmconsole.app.text;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The main code of every module as text, less the demo's servers, which show nothing to an operator. */
final class MainSources {
    private static final Pattern COMMENT_LINE = Pattern.compile("(?m)^\\s*(/\\*|\\*|//).*$");

    /** By class name. */
    private final Map<String, String> code = new TreeMap<>();

    MainSources() throws IOException {
        for (String module : List.of("model", "services", "app")) {
            Path root = Path.of("..", module, "src", "main", "java");
            try (Stream<Path> files = Files.walk(root)) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    String name = root.relativize(file)
                            .toString()
                            .replaceAll("[/\\\\]", ".")
                            .replaceFirst("\\.java$", "");
                    if (!name.contains(".demo.")) {
                        code.put(
                                name,
                                COMMENT_LINE.matcher(Files.readString(file)).replaceAll(""));
                    }
                }
            }
        }
    }

    Collection<String> files() {
        return code.values();
    }

    /** The first group of every match. */
    static Stream<String> matches(String regex, String text) {
        return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1));
    }

    /** The top-level classes whose code holds this text. */
    Stream<Class<?>> classesWith(String text) {
        return code.keySet().stream()
                .filter(name -> code.get(name).contains(text))
                .map(MainSources::load);
    }

    /** Every enum of that name, nested or not. */
    Stream<Class<?>> enums(String simpleName) {
        return classesWith("enum " + simpleName + " ")
                .flatMap(outer -> Stream.<Class<?>>concat(Stream.of(outer), Stream.of(outer.getDeclaredClasses())))
                .filter(type -> type.isEnum() && type.getSimpleName().equals(simpleName));
    }

    private static Class<?> load(String name) {
        try {
            return Class.forName(name, false, MainSources.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }
}
