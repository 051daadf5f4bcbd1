package dev.pcmconsole.services.source;

import dev.pcmconsole.model.fleet.Report;
import java.util.function.Consumer;

/** A source that can give some of its rows while its first long reading goes on. */
public interface FirstRows {
    /**
     * No I/O. A source that is never asked makes no such rows.
     *
     * @param listener takes a report that lacks rows, during a {@link Source#read} and at most once; it is only to be shown
     */
    void offerFirstRows(Consumer<Report> listener);
}
