package dev.pcmconsole.model.query;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.RowKind;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.gpu.Worker;
import java.util.List;

/** The fields of the workers that share cards. */
public final class WorkerSchema {
    private static final List<Field<Worker.Use>> PROCESS = List.of(
            new Field.Text<>("id", Worker.Use::processId),
            new Field.Text<>("gpu", Worker.Use::card),
            new Field.Quantity<>("computePercent", Unit.PERCENT, Worker.Use::computePercent),
            new Field.Quantity<>("memoryUsedBytes", Unit.BYTES, Worker.Use::memoryBytes));

    public static final Schema<Worker> WORKERS = new SchemaBuilder<Worker>()
            .text("id", Worker::id)
            .participant()
            .text("namespace", Worker::namespace)
            .text("name", Worker::name)
            .text("workload", Worker::workload)
            .text("heldBy", row -> row.owner().name())
            .text("tenant", row -> row.owner().tenant())
            .text("node", Worker::node)
            .many("gpus", Worker::cards)
            .many("card", Worker::cardNames)
            .text("qos", Worker::qos)
            .text("isolation", Worker::isolation)
            .text("partition", Worker::partition)
            .count("tflopsRequest", row -> row.requests().tflops())
            .count("tflopsLimit", row -> row.limits().tflops())
            .number("computeRequestPercent", Unit.PERCENT, row -> row.percentInAll(row.requests()))
            .number("computeLimitPercent", Unit.PERCENT, row -> row.percentInAll(row.limits()))
            .number("vramRequestBytes", Unit.BYTES, row -> row.requests().vramBytes())
            .number("vramLimitBytes", Unit.BYTES, row -> row.limits().vramBytes())
            .number("computePercent", Unit.PERCENT, Worker::computePercent)
            .number("memoryUsedBytes", Unit.BYTES, Worker::memoryUsedBytes)
            .choice("usage", Worker.Usage.class, Worker::usage)
            .many("devices", Worker::devices)
            .many("mounts", Worker::mounts)
            .add(new Field.Parts<>(
                    "processes", Worker::processes, PROCESS, use -> requireNonNullElse(use.processId(), use.card())))
            .build(
                    RowKind.WORKERS,
                    Fleet::workers,
                    "participant namespace name card qos isolation computePercent tflopsLimit memoryUsedBytes vramLimitBytes");

    private WorkerSchema() {}
}
