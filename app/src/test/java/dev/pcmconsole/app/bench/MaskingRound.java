package dev.pcmconsole.app.bench;

import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.ParticipantRef;
import dev.pcmconsole.model.fleet.Report;
import dev.pcmconsole.model.task.GpuSlot;
import dev.pcmconsole.model.task.Task;
import dev.pcmconsole.model.task.TaskKind;
import dev.pcmconsole.model.task.TaskSpecBuilder;
import dev.pcmconsole.services.secret.Redactor;
import dev.pcmconsole.services.secret.ReportMasker;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The CPU time that masking adds to a round of 100,000 tasks, with ten known secrets and one name in a hundred masked. */
final class MaskingRound {
    private static final int TASKS = 100_000;

    private MaskingRound() {}

    public static void main(String[] arguments) {
        Bench.run(folder -> {
            Redactor redactor = new Redactor();
            IntStream.range(0, 10).forEach(i -> redactor.remember(("s3cret-" + i).repeat(2 + 2 * i)));
            List<Task> tasks = IntStream.range(0, TASKS)
                    .mapToObj(MaskingRound::task)
                    .collect(Collectors.toCollection(ArrayList::new));
            Readings first = Readings.warm("ms", 9, round -> cpuMillis(new ReportMasker(redactor), tasks));
            ReportMasker masker = new ReportMasker(redactor);
            Readings later = Readings.warm("ms", 21, round -> {
                IntStream.range(0, TASKS / 100)
                        .map(i -> i * 100 + round)
                        .forEach(i -> tasks.set(i % TASKS, task(i % TASKS)));
                return cpuMillis(masker, tasks);
            });
            Bench.row(
                    "CPU time for masking a round of 100,000 tasks, of which 1% have changed",
                    later, "When all are new: " + first);
        });
    }

    private static double cpuMillis(ReportMasker masker, List<Task> tasks) {
        Report report = Report.at(Instant.EPOCH).tasks(tasks).build();
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadCpuTime();
        masker.mask(report);
        return (threads.getCurrentThreadCpuTime() - before) / 1e6;
    }

    private static Task task(int number) {
        String id = Integer.toString(number);
        String folder = "/home/user" + number % 500 + "/runs";
        return Task.of("lab/" + id, id, number % 100 == 0 ? "train --token hush" + id : "train", TaskKind.HPC)
                .jobId(id)
                .participant(ParticipantRef.direct("lab"))
                .tenant("imaging")
                .user("user" + number % 500)
                .queue("gpu")
                .rawState("RUNNING")
                .hosts(List.of("cn" + number % 2000))
                .gpuSlots(List.of(new GpuSlot("cn" + number % 2000, 0)))
                .spec(TaskSpecBuilder.builder()
                        .workDir(folder)
                        .command(folder + "/train.sh --epochs 20")
                        .stdout(folder + "/slurm-" + id + ".out")
                        .build())
                .origins(List.of(new Origin("lab", id)))
                .build();
    }
}
