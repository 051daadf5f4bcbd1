package dev.pcmconsole.services.hostlist;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Slurm's comma lists, whose items hold commas of their own within brackets and parentheses. */
public final class Commas {
    private Commas() {}

    /** The items that are not empty. */
    public static List<String> split(@Nullable String text) {
        List<String> items = new ArrayList<>();
        if (text == null) {
            return items;
        }
        int depth = 0;
        int start = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '[' || c == '(') {
                depth++;
            } else if (c == ']' || c == ')') {
                depth--;
            } else if (c == ',' && depth == 0) {
                items.add(text.substring(start, i).strip());
                start = i + 1;
            }
        }
        items.add(text.substring(start).strip());
        items.removeIf(String::isEmpty);
        return items;
    }
}
