package dev.pcmconsole.services.http;

import dev.pcmconsole.services.trace.Trace;
import java.util.List;
import java.util.stream.Collectors;
import okhttp3.HttpUrl;
import okhttp3.Request;
import org.jspecify.annotations.Nullable;

/** Names a request for a report: its method, its path below the connection's URL, and the names of its parameters. */
final class CallNames {
    private CallNames() {}

    static String of(Request request, @Nullable HttpUrl base) {
        Trace.Name given = request.tag(Trace.Name.class);
        List<String> segments = request.url().pathSegments();
        long prefix = base == null
                ? 0
                : base.pathSegments().stream()
                        .filter(segment -> !segment.isEmpty())
                        .count();
        String path = given != null
                ? given.text()
                : Trace.withoutNames(segments.stream().skip(prefix).toList(), "/");
        String query = request.url().queryParameterNames().stream()
                .map(name -> Trace.shown(name.replace("[]", "")))
                .sorted()
                .collect(Collectors.joining("&"));
        return request.method() + " " + path + (query.isEmpty() ? "" : " ?" + query);
    }
}
