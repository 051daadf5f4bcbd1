package dev.pcmconsole.services.pcmgrpc;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.source.SourceException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One of the listings that a round can do without. After a failure it keeps its last good records. */
final class Listing<T> {
    private final Fetch<T> fetch;
    private final Function<Message, Message> loss;
    private volatile List<T> records = List.of();
    private volatile @Nullable SourceException failure;

    interface Fetch<T> {
        List<T> from(ReadRpcs rpcs) throws SourceException;
    }

    /** {@code loss} puts the cause of a failure into a sentence that says what is missing. */
    Listing(Fetch<T> fetch, Function<Message, Message> loss) {
        this.fetch = fetch;
        this.loss = loss;
    }

    void refresh(ReadRpcs rpcs) {
        try {
            records = fetch.from(rpcs);
            failure = null;
        } catch (SourceException e) {
            failure = e;
        }
    }

    List<T> records() {
        return records;
    }

    boolean carriedOver() {
        return failure != null;
    }

    void reportFailure(Findings findings) {
        SourceException cause = failure;
        if (cause != null) {
            findings.failed(cause, loss.apply(cause.reason()));
        }
    }
}
