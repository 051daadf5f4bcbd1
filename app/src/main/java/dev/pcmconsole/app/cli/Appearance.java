package dev.pcmconsole.app.cli;

import dev.pcmconsole.app.kit.Theme;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.alert.Board;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that {@code wall} and {@code snapshot} share. */
final class Appearance {
    enum Language {
        EN,
        ZH
    }

    @Option(names = "--theme", paramLabel = "dark|light", descriptionKey = "cli.help.theme")
    Theme theme = Theme.DARK;

    @Option(names = "--lang", paramLabel = "en|zh", descriptionKey = "cli.help.lang")
    @Nullable
    Language language;

    @Option(names = "--board", split = ",", paramLabel = "BOARD", descriptionKey = "cli.help.board")
    List<Board> boards = new ArrayList<>();

    Locale locale(Locale otherwise) {
        return language == null ? otherwise : Locale.forLanguageTag(Names.of(language));
    }
}
