package dev.pcmconsole.services.trace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import okio.ByteString;

/** The reading calls of one connection. Any thread may add to it. */
public final class Trace {
    /** Records nothing, as in ordinary running. */
    public static final Trace OFF = new Trace(Set.of(), false);

    /** Of a longer reply, only the start gives its shape. */
    public static final int MOST_BYTES = 4 << 20;

    private static final int MOST_NAMES = 500;

    private record Key(String name, String status) {}

    private final Set<String> names;
    private final boolean on;
    private final Map<Key, Tally> tallies = new LinkedHashMap<>();
    private int inFlight;

    /** The tag of an HTTP request whose path cannot serve as its name. It must hold nothing of the site's. */
    public record Name(String text) {}

    /** {@code names} are never shown. The traces of one report share them, and add to them from any thread. */
    public Trace(Set<String> names) {
        this(names, true);
    }

    private Trace(Set<String> names, boolean on) {
        this.names = names;
        this.on = on;
    }

    public boolean isOn() {
        return on;
    }

    /** A path or a command, with a star for each part that may be a name. */
    public static String withoutNames(List<String> parts, String separator) {
        return String.join(separator, Words.withoutNames(parts));
    }

    /** A single word of a server's, such as a metric's name, as far as it may be shown. */
    public static String shown(String word) {
        return Words.shown(word);
    }

    /** The name must hold nothing of the site's. */
    public Call begin(Supplier<String> name) {
        if (!on) {
            return new Call("");
        }
        Call call = new Call(name.get());
        synchronized (this) {
            inFlight++;
        }
        return call;
    }

    /** Waits for the calls that a source makes on threads of its own. */
    public synchronized void awaitCalls(Duration limit) throws InterruptedException {
        long end = System.nanoTime() + limit.toNanos();
        while (inFlight > 0 && end - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
        }
    }

    /** Call it once all the traces of the report have ended, since a later reply may show that a word is a name. */
    public synchronized void writeTo(ArrayNode out) {
        tallies.forEach((key, tally) ->
                tally.writeTo(out.addObject().put("call", key.name()).put("status", key.status())));
    }

    /** One call. Closing it records it, as one with no answer unless it was told of one. */
    public final class Call implements AutoCloseable {
        private final String name;
        private final long began = System.nanoTime();
        private String status = "no answer";
        private Consumer<Tally> reply = tally -> {};
        private Expected expected = Expected.ANYTHING;
        private boolean closed;

        private Call(String name) {
            this.name = name;
        }

        /** The status must hold nothing of the site's, such as an error's text. */
        public void status(String text) {
            status = text;
        }

        public void expect(Expected keys) {
            expected = keys;
        }

        public void body(ByteString bytes) {
            reply = tally -> tally.add(bytes, expected);
        }

        /** For a reply in another format, which is turned into a tree only if the trace is on. */
        public void tree(long bytes, Supplier<JsonNode> tree) {
            reply = tally -> tally.add(tree.get().traverse(), bytes, expected);
        }

        @Override
        public void close() {
            if (!on || closed) {
                return;
            }
            closed = true;
            long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began);
            synchronized (Trace.this) {
                inFlight--;
                Trace.this.notifyAll();
                Key key = new Key(tallies.size() < MOST_NAMES ? name : "further calls", status);
                Tally tally = tallies.computeIfAbsent(key, any -> new Tally(names));
                tally.count(millis);
                reply.accept(tally);
            }
        }
    }
}
