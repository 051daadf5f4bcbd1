package dev.pcmconsole.app.kit.ui;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.app.kit.Theme;
import dev.pcmconsole.model.Names;
import java.util.List;
import javafx.application.Application;
import javafx.scene.Scene;
import javafx.scene.text.Font;
import javafx.scene.text.FontWeight;

/** The fonts and style sheets. */
public final class StyleSheets {
    private static final String SHEETS = "/dev/pcmconsole/resources/style/";
    private static final List<String> FONTS =
            List.of("inter/Inter-Regular.otf", "inter/Inter-Bold.otf", "jetbrains_mono/JetBrainsMono-Regular.ttf");

    private StyleSheets() {}

    /** Must run before the first text is made. */
    public static void loadFonts() {
        FONTS.forEach(font -> Font.loadFont(url("/com/formdev/flatlaf/fonts/" + font), 13));
    }

    /** The font that base.css gives to all text, for text that takes no styles. */
    public static Font textFont(boolean bold) {
        return bold ? Fonts.BOLD : Fonts.REGULAR;
    }

    /** Looked up at first use, which is after they are loaded. */
    private static final class Fonts {
        static final Font REGULAR = Font.font("Inter", 13);
        static final Font BOLD = Font.font("Inter", FontWeight.BOLD, 13);
    }

    public static void apply(Scene scene, Theme theme) {
        Application.setUserAgentStylesheet(PrimerSheet.url(theme));
        scene.getStylesheets().setAll(url(SHEETS + Names.of(theme) + ".css"), url(SHEETS + "console.css"));
    }

    private static String url(String resource) {
        return requireNonNull(StyleSheets.class.getResource(resource), resource).toExternalForm();
    }
}
