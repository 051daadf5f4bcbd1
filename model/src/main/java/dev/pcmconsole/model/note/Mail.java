package dev.pcmconsole.model.note;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.List;
import java.util.stream.Collectors;

/** A message for the user's mail program to send. */
public record Mail(List<String> to, String subject, String body) {
    /** By RFC 6068. Every text is encoded, so none can add a recipient, a header or an attachment. */
    public String link() {
        return "mailto:"
                + to.stream()
                        .map(address -> encoded(address).replace("%40", "@"))
                        .collect(Collectors.joining(","))
                + "?subject=" + encoded(subject.replaceAll("\\R|\\p{Cc}", " "))
                + (body.isEmpty() ? "" : "&body=" + encoded(body.replaceAll("\\R", "\r\n")));
    }

    private static String encoded(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
