package dev.pcmconsole.services.config;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.events.SequenceStartEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;

/** Changes one entry of {@code connections} in a file's text, and leaves the rest, comments included, as it was. */
final class ConfigText {
    private record Span(int from, int to) {}

    /** A key of an entry, and the text from that key to the end of its value. */
    private record Pair(String key, Span span) {}

    private final String text;
    private final String newline;
    private final List<Span> items = new ArrayList<>();
    private final List<List<Pair>> pairs = new ArrayList<>();
    private final BitSet flowItems = new BitSet();
    private Span list = new Span(0, 0);
    private boolean blockList;
    private boolean flowRoot;
    private boolean hasList;
    private int firstKey;

    /** The text must be a valid configuration. It works on events, since only they tell where an alias stands. */
    ConfigText(String text) {
        this.text = text;
        newline = text.contains("\r\n") ? "\r\n" : "\n";
        Parser parser = new ParserImpl(new StreamReader(text), new LoaderOptions());
        while (!parser.checkEvent(Event.ID.MappingStart)) {
            parser.getEvent();
        }
        flowRoot = ((CollectionStartEvent) parser.getEvent()).isFlow();
        firstKey = offset(parser.peekEvent().getStartMark());
        while (!parser.checkEvent(Event.ID.MappingEnd)) {
            if (parser.getEvent() instanceof ScalarEvent key && key.getValue().equals("connections")) {
                hasList = true;
                readList(parser, text.indexOf(':', offset(key.getEndMark())) + 1);
            } else {
                skip(parser);
            }
        }
    }

    /** The text with an empty {@code connections}, if it has none, as that of a console that follows a team may not. */
    String withList() {
        String indent = " ".repeat(firstKey - text.lastIndexOf('\n', firstKey) - 1);
        return hasList
                ? text
                : splice(new Span(firstKey, firstKey), "connections: []" + (flowRoot ? ", " : newline + indent));
    }

    String replace(int index, String item) {
        return splice(items.get(index), item);
    }

    /**
     * Rewrites only the keys whose values differ, so that the entry keeps its layout and its comments. A key that comes from
     * an alias or a merge cannot be changed so, and the caller must check the result.
     */
    String edit(int index, Draft before, Draft after) {
        ConfigText edited = this;
        for (Map.Entry<String, String> pair : after.yaml().entrySet()) {
            if (!pair.getValue().equals(before.yaml().get(pair.getKey()))) {
                edited = new ConfigText(edited.put(index, pair.getKey(), pair.getValue()));
            }
        }
        for (String key : before.yaml().keySet()) {
            if (!after.yaml().containsKey(key)) {
                edited = new ConfigText(edited.drop(index, key));
            }
        }
        return edited.text;
    }

    private String put(int index, String key, String value) {
        List<Pair> own = pairs.get(index);
        String written = Draft.quoted(key) + ": " + value;
        int place = own.stream().map(Pair::key).toList().indexOf(key);
        if (place >= 0 || own.isEmpty()) {
            return place < 0 ? text : splice(own.get(place).span(), written);
        }
        Span last = own.get(own.size() - 1).span();
        if (flowItems.get(index)) {
            return splice(new Span(last.to(), last.to()), ", " + written);
        }
        String indent = " ".repeat(last.from() - text.lastIndexOf('\n', last.from()) - 1);
        return splice(new Span(endOfLine(last.to()), endOfLine(last.to())), newline + indent + written);
    }

    private String drop(int index, String key) {
        List<Pair> own = pairs.get(index);
        int place = own.stream().map(Pair::key).toList().indexOf(key);
        if (place < 0 || own.size() == 1) {
            return text;
        }
        Span gone = own.get(place).span();
        if (place == 0) {
            return splice(new Span(gone.from(), own.get(1).span().from()), "");
        }
        return splice(
                flowItems.get(index)
                        ? new Span(own.get(place - 1).span().to(), gone.to())
                        : new Span(text.lastIndexOf(newline, gone.from()), endOfLine(gone.to())),
                "");
    }

    String add(String item) {
        if (!blockList) {
            return rewritten(Stream.concat(items.stream().map(this::textOf), Stream.of(item))
                    .toList());
        }
        Span last = items.get(items.size() - 1);
        int dash = text.lastIndexOf('-', last.from() - 1);
        String indent = text.substring(text.lastIndexOf('\n', dash) + 1, dash);
        int end = endOfLine(last.to());
        return splice(new Span(end, end), newline + indent + "- " + item);
    }

    String remove(int index) {
        Span item = items.get(index);
        if (!blockList) {
            return rewritten(items.stream()
                    .filter(other -> !other.equals(item))
                    .map(this::textOf)
                    .toList());
        }
        int lineBreak = text.lastIndexOf(newline, text.lastIndexOf('-', item.from() - 1));
        return splice(new Span(Math.max(0, lineBreak), endOfLine(item.to())), "");
    }

    private String rewritten(List<String> all) {
        boolean flow = flowRoot || all.isEmpty() || all.stream().anyMatch(item -> item.contains("\n"));
        return splice(
                list,
                flow
                        ? " [" + String.join(", ", all) + "]"
                        : all.stream().map(item -> newline + "  - " + item).collect(Collectors.joining()));
    }

    private void readList(Parser parser, int afterColon) {
        if (parser.getEvent() instanceof SequenceStartEvent start) {
            blockList = !start.isFlow();
            while (!parser.checkEvent(Event.ID.SequenceEnd)) {
                readItem(parser);
            }
            list = new Span(afterColon, offset(parser.getEvent().getEndMark()));
        } else {
            Matcher nothing =
                    Pattern.compile("(?i)([ \\t]+(null|~))?").matcher(text).region(afterColon, text.length());
            list = new Span(afterColon, nothing.lookingAt() ? nothing.end() : afterColon);
        }
    }

    private void readItem(Parser parser) {
        List<Pair> own = new ArrayList<>();
        pairs.add(own);
        if (!parser.checkEvent(Event.ID.MappingStart)) {
            items.add(skip(parser));
            return;
        }
        CollectionStartEvent start = (CollectionStartEvent) parser.getEvent();
        int to = 0;
        while (!parser.checkEvent(Event.ID.MappingEnd)) {
            String key = parser.peekEvent() instanceof ScalarEvent scalar ? scalar.getValue() : "";
            int from = skip(parser).from();
            to = skip(parser).to();
            own.add(new Pair(key, new Span(from, to)));
        }
        int end = offset(parser.getEvent().getEndMark());
        flowItems.set(items.size(), start.isFlow());
        items.add(new Span(offset(start.getStartMark()), start.isFlow() ? end : to));
    }

    /** Passes over one value. An indented block ends with its last value, and not at the next token as its event does. */
    private Span skip(Parser parser) {
        int from = offset(parser.peekEvent().getStartMark());
        int to = from;
        int depth = 0;
        do {
            Event event = parser.getEvent();
            depth += event instanceof CollectionStartEvent ? 1 : event instanceof CollectionEndEvent ? -1 : 0;
            if (event.getEndMark().getIndex() > event.getStartMark().getIndex()) {
                to = offset(event.getEndMark());
            }
        } while (depth > 0);
        return new Span(from, from + text.substring(from, to).stripTrailing().length());
    }

    private int endOfLine(int from) {
        int end = text.indexOf(newline, from);
        return end < 0 ? text.length() : end;
    }

    private int offset(Mark mark) {
        return text.offsetByCodePoints(0, mark.getIndex());
    }

    private String textOf(Span span) {
        return text.substring(span.from(), span.to());
    }

    private String splice(Span span, String replacement) {
        return text.substring(0, span.from()) + replacement + text.substring(span.to());
    }
}
