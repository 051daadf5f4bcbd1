package dev.pcmconsole.app.kit.detail;

import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.text.Formats;
import dev.pcmconsole.services.text.Printable;
import dev.pcmconsole.services.text.Texts;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a row's detail as plain text for a ticket: times in full with their zone, the data's age, and no secret. */
record TicketText(Texts texts, Backend backend) {
    /** {@code kind} is the name of the row's table. */
    String of(String kind, Row row, Detail detail, ScopedFleet fleet) {
        Formats formats = texts.formats();
        List<String> out = new ArrayList<>();
        out.add((backend.demo() ? "[DEMO] " : "")
                + Stream.of(kind, row.participantName(), row.label())
                        .filter(Objects::nonNull)
                        .distinct()
                        .map(this::plain)
                        .collect(Collectors.joining(" > ")));
        if (!detail.status().equals(Shown.NOTHING)) {
            out.add(pair(texts.get("field.state"), value(detail.status())));
        }
        for (Detail.Callout callout : detail.callouts()) {
            out.add(pair(plain(callout.heading()), plain(callout.text())));
            if (!callout.note().isEmpty()) {
                out.add("  " + plain(callout.note()));
            }
        }
        out.add("");
        detail.lines().forEach(line -> add(line, out));

        out.add("");
        // An alert or an event has no source of its own, and is as old as the fleet that it was judged on.
        Instant asOf = row.origins().isEmpty()
                ? fleet.whole().time()
                : fleet.freshness().asOf(row);
        out.add(
                asOf == null
                        ? texts.get("detail.summary.undated")
                        : texts.get("detail.summary.asOf", formats.zonedTime(asOf), formats.ago(asOf)));
        out.add(texts.get(
                "detail.summary.copiedAt", formats.zonedTime(backend.clock().instant())));
        return String.join("\n", out) + "\n";
    }

    private void add(Detail.Line line, List<String> out) {
        String label = value(line.label());
        String value = value(line.value());
        switch (line.style()) {
            case HEADING -> {
                if (!out.get(out.size() - 1).isEmpty()) {
                    out.add("");
                }
                out.add(line.value().link() != null || value.isEmpty() ? label : label + " (" + value + ")");
            }
            case FACT -> out.add(label.isEmpty() ? "  " + value : pair(label, value));
            case ITEM -> out.add("- " + (value.isEmpty() ? label : pair(label, value)));
        }
    }

    private String pair(String label, String value) {
        return texts.get("detail.summary.pair", label, value);
    }

    private String value(Shown shown) {
        Instant time = shown.time();
        String text = time == null ? plain(shown.text()) : texts.formats().zonedTime(time);
        String aside = plain(shown.aside());
        if (text.isEmpty() || aside.isEmpty()) {
            return text + aside;
        }
        return aside.startsWith("/") ? text + " " + aside : text + " (" + aside + ")";
    }

    /** On one line, so that a server's text cannot pass for a further field. */
    private String plain(String text) {
        return Printable.line(backend.withoutSecrets(text)).strip();
    }
}
