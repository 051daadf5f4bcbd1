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

    static List<Term> split(String query) throws FilterException {
        List<Term> terms = new ArrayList<>();
        int at = 0;
        while (at < query.length()) {
            at = isSpace(query.charAt(at)) ? at + 1 : read(query, at, terms);
        }
        return terms;
    }

    private static int read(String query, int start, List<Term> terms) throws FilterException {
        boolean negated = query.charAt(start) == '-' && start + 1 < query.length() && !isSpace(query.charAt(start + 1));
        int at = negated ? start + 1 : start;
        Matcher head = HEAD.matcher(query).region(at, query.length());
        boolean named = head.lookingAt();
        at = named ? head.end() : at;
        List<String> values = new ArrayList<>();
        StringBuilder value = new StringBuilder();
        while (at < query.length() && !isSpace(query.charAt(at))) {
            char next = query.charAt(at++);
            // An apostrophe inside a word is only an apostrophe.
            if (next == '"' || next == '“' || (next == '\'' && value.isEmpty())) {
                int end = query.indexOf(next == '“' ? '”' : next, at);
                if (end < 0) {
                    throw new FilterException(Message.of("filter.openQuote"));
                }
                value.append(query, at, end);
                at = end + 1;
            } else if (named && (next == ',' || next == '，')) {
                values.add(value.toString());
                value.setLength(0);
            } else {
                value.append(next);
            }
        }
        values.add(value.toString());
        values.removeIf(text -> named && text.isEmpty());
        terms.add(new Term(
                negated, named ? head.group(1) : "", named ? head.group(2).replace('：', ':') : "", values));
        return at;
    }

    static boolean isSpace(int c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c);
    }
}
