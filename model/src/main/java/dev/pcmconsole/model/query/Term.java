package dev.pcmconsole.model.query;

import dev.pcmconsole.model.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One part of a filter, with its quotes removed.
 *
 * @param operator empty for a bare word, which is then the only value
 */
record Term(boolean negated, String field, String operator, List<String> values) {
    private static final Pattern HEAD = Pattern.compile("([A-Za-z]+)(:|：|>=|<=|>|<)");

    /**
     * The end of a filter that is still being typed.
     *
     * @param start where its last word or value starts, with any quote
     * @param typed that word or value so far, without quotes
     */
    record Unfinished(String field, String operator, int start, String typed) {}

    /** A term as it was read: where it ends, its last value, and whether a quote was left open. */
    private record Read(Term term, int end, Unfinished last, boolean openQuote) {}

    static List<Term> split(String query) throws FilterException {
        List<Read> all = readAll(query);
        if (all.stream().anyMatch(Read::openQuote)) {
            throw new FilterException(Message.of("filter.openQuote"));
        }
        return all.stream().map(Read::term).toList();
    }

    static Unfinished unfinished(String query) {
        return readAll(query).stream()
                .filter(read -> read.end() == query.length())
                .map(Read::last)
                .findFirst()
                .orElseGet(() -> new Unfinished("", "", query.length(), ""));
    }

    /** A value as it must be typed. A quote in it is matched by a wildcard. */
    static String quote(String value) {
        boolean bare = value.chars().noneMatch(c -> isSpace(c) || ",，'\"“".indexOf(c) >= 0);
        return bare ? value : '"' + value.replace('"', '*') + '"';
    }

    private static List<Read> readAll(String query) {
        List<Read> all = new ArrayList<>();
        int at = 0;
        while (at < query.length()) {
            if (isSpace(query.charAt(at))) {
                at++;
            } else {
                Read read = read(query, at);
                all.add(read);
                at = read.end();
            }
        }
        return all;
    }

    private static Read read(String query, int start) {
        boolean negated = query.charAt(start) == '-' && start + 1 < query.length() && !isSpace(query.charAt(start + 1));
        int at = negated ? start + 1 : start;
        Matcher head = HEAD.matcher(query).region(at, query.length());
        boolean named = head.lookingAt();
        at = named ? head.end() : at;
        List<String> values = new ArrayList<>();
        StringBuilder value = new StringBuilder();
        int valueStart = at;
        boolean openQuote = false;
        while (at < query.length() && !isSpace(query.charAt(at))) {
            char next = query.charAt(at++);
            // An apostrophe inside a word is only an apostrophe.
            if (next == '"' || next == '“' || (next == '\'' && value.isEmpty())) {
                int end = query.indexOf(next == '“' ? '”' : next, at);
                openQuote = end < 0;
                value.append(query, at, openQuote ? query.length() : end);
                at = openQuote ? query.length() : end + 1;
            } else if (named && (next == ',' || next == '，')) {
                values.add(value.toString());
                value.setLength(0);
                valueStart = at;
            } else {
                value.append(next);
            }
        }
        values.add(value.toString());
        values.removeIf(text -> named && text.isEmpty());
        String field = named ? head.group(1) : "";
        String operator = named ? head.group(2).replace('：', ':') : "";
        return new Read(
                new Term(negated, field, operator, values),
                at,
                new Unfinished(field, operator, valueStart, value.toString()),
                openQuote);
    }

    static boolean isSpace(int c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c);
    }
}
