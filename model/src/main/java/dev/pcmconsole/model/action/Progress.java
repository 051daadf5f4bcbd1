package dev.pcmconsole.model.action;

import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Joins a write that takes minutes, such as a drain, to whoever watches it. Any thread may call it. */
public record Progress(Consumer<Result> listener, BooleanSupplier stopAsked) {
    public static final Progress UNWATCHED = new Progress(soFar -> {}, () -> false);

    /** Tells how the write stands. A part that is not done may still be under way. */
    public void report(Result soFar) {
        listener.accept(soFar);
    }

    /** Whether the write is to send nothing more. */
    public boolean stopped() {
        return stopAsked.getAsBoolean();
    }
}
