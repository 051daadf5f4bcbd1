package dev.pcmconsole.app.view.ai;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import java.util.ArrayList;
import java.util.List;

/** What differs between two texts, as the lines of a unified diff without its file names. */
record CodeDiff(List<String> lines) {
    private static final int CONTEXT_LINES = 3;

    static CodeDiff between(String before, String after) {
        List<String> old = linesOf(before);
        List<String> unified = UnifiedDiffUtils.generateUnifiedDiff(
                "", "", old, DiffUtils.diff(old, linesOf(after), new MyersDiffWithLinearSpace<>()), CONTEXT_LINES);
        // This algorithm may put a new line before the one that it replaces.
        List<String> lines = new ArrayList<>();
        List<String> added = new ArrayList<>();
        unified.stream().skip(2).forEach(line -> {
            if (!line.startsWith("+") && !line.startsWith("-")) {
                lines.addAll(added);
                added.clear();
            }
            (line.startsWith("+") ? added : lines).add(line);
        });
        lines.addAll(added);
        return new CodeDiff(lines);
    }

    long added() {
        return lines.stream().filter(line -> line.startsWith("+")).count();
    }

    long removed() {
        return lines.stream().filter(line -> line.startsWith("-")).count();
    }

    private static List<String> linesOf(String text) {
        return List.of(text.split("\r?\n", -1));
    }
}
