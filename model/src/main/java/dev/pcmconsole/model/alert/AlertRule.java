package dev.pcmconsole.model.alert;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.gpu.Gpu;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Pattern;

/** What the console watches for, with each rule's default threshold and minutes. NaN is for a rule with no threshold. */
public enum AlertRule {
    SOURCE_FAILING(Board.FEDERATION, Double.NaN, 1),
    PARTICIPANT_SILENT(Board.FEDERATION, Double.NaN, 2),
    NODE_DOWN(Board.NODES, Double.NaN, 2),
    QUEUE_BACKED_UP(Board.QUEUES, 10, 15),
    TASK_PENDING(Board.QUEUES, Double.NaN, 12 * 60),
    FAILURE_BURST(Board.QUEUES, 10, 10),
    SERVING_DEGRADED(Board.SERVING, Double.NaN, 5),
    SERVING_SATURATED(Board.SERVING, 90, 5),
    SERVING_ERRORS(Board.SERVING, 5, 2),
    GPU_HOT(Board.GPUS, Gpu.HOT_CELSIUS, 2),
    GPU_FAULTY(Board.GPUS, Double.NaN, 0),
    GPU_IDLE(Board.GPUS, 1, 0),
    STORAGE_LOW(Board.FEDERATION, 5, 5),
    FREE_STORAGE_LOW(Board.FEDERATION, 0, 5),
    BALANCE_LOW(Board.FEDERATION, 100, 0),
    QUEUE_CLOSED(Board.QUEUES, 1, 2),
    QUOTA_FULL(Board.QUEUES, 1, 15),
    /** Whatever an Alertmanager lists. */
    ALERTMANAGER(Board.FEDERATION, Double.NaN, 0);

    private final Board board;
    private final double threshold;
    private final Duration time;

    AlertRule(Board board, double threshold, int minutes) {
        this.board = board;
        this.threshold = threshold;
        time = Duration.ofMinutes(minutes);
    }

    public Board board() {
        return board;
    }

    public Thresholds.Tuning defaults() {
        return new Thresholds.Tuning(true, threshold, time);
    }

    /** Whether its time is a window to count in, and not a time for which the condition must hold. */
    public boolean counts() {
        return this == FAILURE_BURST;
    }

    /** Its name in the configuration and in an alert's id, such as {@code gpuHot}. */
    public String key() {
        return Pattern.compile("_(.)")
                .matcher(Names.of(this))
                .replaceAll(word -> word.group(1).toUpperCase(Locale.ROOT));
    }
}
