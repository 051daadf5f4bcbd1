package dev.pcmconsole.app.kit.table.cell;

import java.util.List;
import javafx.css.CssMetaData;
import javafx.css.Styleable;
import javafx.geometry.VPos;
import javafx.scene.text.Text;

/** One line of text that shortens itself to a width. It takes no styles, since styling is most of what a label costs. */
class CellText extends Text {
    private static final String ELLIPSIS = "…";

    private boolean cut;

    CellText() {
        setManaged(false);
        setTextOrigin(VPos.CENTER);
    }

    @Override
    public List<CssMetaData<? extends Styleable, ?>> getCssMetaData() {
        return List.of();
    }

    boolean isCut() {
        return cut;
    }

    /** Shows as much as fits, leaving out the end or else the middle, and returns the width that this takes. */
    double fit(String whole, double room, boolean keepEnd) {
        setAccessibleText(whole);
        // No letter is narrower than a pixel, so a very long text need not be laid out in full.
        int kept = (int) Math.max(0, Math.min(whole.length(), room));
        while (true) {
            cut = kept < whole.length();
            setText(cut ? shortened(whole, kept, keepEnd) : whole);
            double width = Math.ceil(getLayoutBounds().getWidth());
            if (width <= room || kept == 0) {
                return width;
            }
            kept = Math.min(kept - 1, (int) (kept * room / width));
        }
    }

    /** It never parts the two halves of a character. */
    static String shortened(String whole, int kept, boolean keepEnd) {
        if (kept == 0) {
            return "";
        }
        int head = keepEnd ? (kept + 1) / 2 : kept;
        int tail = whole.length() - (kept - head);
        head -= Character.isLowSurrogate(whole.charAt(head)) ? 1 : 0;
        tail += tail < whole.length() && Character.isLowSurrogate(whole.charAt(tail)) ? 1 : 0;
        return whole.substring(0, head) + ELLIPSIS + whole.substring(tail);
    }
}
