package dev.pcmconsole.app.kit.ui;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import dev.pcmconsole.app.kit.Theme;
import dev.pcmconsole.model.Names;
import java.util.List;
import java.util.stream.Stream;
import javafx.application.Application;
import javafx.scene.Scene;
import javafx.scene.text.Font;

/** The fonts and style sheets. */
public final class StyleSheets {
    private static final String SHEETS = "/dev/pcmconsole/resources/style/";
    private static final List<String> COMPONENTS = List.of(
            "base",
            "controls",
            "marks",
            "shell",
            "table",
            "detail",
            "chart",
            "gpus",
            "overview",
            "history",
            "timeline",
            "replay",
            "wall",
            "ai",
            "dialog",
            "submit",
            "connections",
            "logs");
    private static final List<String> FONTS =
            List.of("inter/Inter-Regular.otf", "inter/Inter-Bold.otf", "jetbrains_mono/JetBrainsMono-Regular.ttf");

    private StyleSheets() {}

    /** Must run before the first text is made. */
    public static void loadFonts() {
        FONTS.forEach(font -> Font.loadFont(url("/com/formdev/flatlaf/fonts/" + font), 13));
    }

    public static void apply(Scene scene, Theme theme) {
        Application.setUserAgentStylesheet(
                theme == Theme.DARK
                        ? new PrimerDark().getUserAgentStylesheet()
                        : new PrimerLight().getUserAgentStylesheet());
        scene.getStylesheets()
                .setAll(Stream.concat(Stream.of(Names.of(theme)), COMPONENTS.stream())
                        .map(sheet -> url(SHEETS + sheet + ".css"))
                        .toList());
    }

    private static String url(String resource) {
        return requireNonNull(StyleSheets.class.getResource(resource), resource).toExternalForm();
    }
}
