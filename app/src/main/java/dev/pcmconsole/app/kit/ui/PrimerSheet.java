package dev.pcmconsole.app.kit.ui;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import dev.pcmconsole.app.kit.Theme;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.StringTokenizer;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The Primer theme without its rules for what the console never shows. JavaFX tries each rule that ends in a label on
 * every label, and that was a third of the time for opening a view.
 */
final class PrimerSheet {
    /** A selector that names one of these style classes is left out. Remove a name before using its control or look. */
    static final Set<String> UNUSED = Set.of("""
            split-menu-button tab-pane tree-table-view tree-table-row-cell tree-view tree-cell notification spinner \
            date-picker-popup calendar slider chart custom-color-dialog color-picker color-palette tool-bar choice-box \
            message tile-base card titled-pane accordion dialog-pane pagination toggle-switch menu-bar custom-text-field \
            caption-menu-item radio-button split-pane popover progress-indicator ring-progress-indicator html-editor \
            modal-box modal-pane bb-code breadcrumbs chart-bar chart-symbol table-cell font-icon input-group \
            button-outlined button-icon button-circle left-pill center-pill right-pill success large dense rounded \
            bordered striped no-arrow alt-icon align-left align-center align-right no-header""".split(" "));

    private static final Map<Theme, String> URLS = new ConcurrentHashMap<>();

    private PrimerSheet() {}

    static String url(Theme theme) {
        return URLS.computeIfAbsent(theme, PrimerSheet::read);
    }

    private static String read(Theme theme) {
        String resource = (theme == Theme.DARK ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheet();
        try (InputStream sheet = requireNonNull(PrimerDark.class.getResourceAsStream(resource), resource)) {
            String used = withoutUnused(new String(sheet.readAllBytes(), UTF_8).replaceAll("(?s)/\\*.*?\\*/", ""));
            return "data:text/css;charset=utf-8;base64," + Base64.getEncoder().encodeToString(used.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Primer has no nested blocks. */
    static String withoutUnused(String sheet) {
        StringBuilder used = new StringBuilder();
        for (int at = 0, open; (open = sheet.indexOf('{', at)) >= 0; ) {
            StringJoiner selectors = new StringJoiner(",");
            for (String selector : sheet.substring(at, open).split(",", -1)) {
                if (isUsed(selector)) {
                    selectors.add(selector);
                }
            }
            at = sheet.indexOf('}', open) + 1;
            if (selectors.length() > 0) {
                used.append(selectors).append(sheet, open, at);
            }
        }
        return used.toString();
    }

    private static boolean isUsed(String selector) {
        for (StringTokenizer parts = new StringTokenizer(selector, " >\r\n.:", true); parts.hasMoreTokens(); ) {
            if (parts.nextToken().equals(".") && UNUSED.contains(parts.nextToken())) {
                return false;
            }
        }
        return true;
    }
}
