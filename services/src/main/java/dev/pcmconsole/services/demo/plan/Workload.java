package dev.pcmconsole.services.demo.plan;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The jobs that are typical of a queue. Listing an entry twice makes it twice as likely. */
public record Workload(List<App> apps, List<Size> sizes, int meanMinutes) {
    /** A program and the tenant that runs it. As on a real site, the name of its jobs says little and is shared. */
    public record App(String name, String program, Tenant tenant) {}

    /** A request; cores and cards are per node. */
    public record Size(int nodes, int cpus, int gpus) {}

    private static final List<App> SCIENCE = List.of(
            new App("run", "openfoam", Tenant.FLUIDS),
            new App("run.sh", "su2", Tenant.FLUIDS),
            new App("job.sh", "gatk", Tenant.GENOMICS),
            new App("run", "bwa", Tenant.GENOMICS),
            new App("台风", "wrf", Tenant.OCEAN),
            new App("wrap", "ww3", Tenant.OCEAN),
            new App("relax", "cp2k", Tenant.BATTERY),
            new App("测试", "lammps", Tenant.BATTERY),
            new App("run", "gadget", Tenant.ASTRONOMY),
            new App("job.sh", "vina", Tenant.PHARMA),
            new App("test", "hpl", Tenant.TEST));
    private static final List<App> ACCELERATED = List.of(
            new App("md", "gromacs", Tenant.PHARMA),
            new App("train", "openfold", Tenant.GENOMICS),
            new App("训练", "roms", Tenant.OCEAN),
            new App("train", "lammps", Tenant.BATTERY),
            new App("run", "presto", Tenant.ASTRONOMY),
            new App("train", "monai", Tenant.IMAGING));
    private static final List<App> LEARNING = List.of(
            new App("train", "pytorch", Tenant.LANGUAGE),
            new App("pretrain", "megatron", Tenant.LANGUAGE),
            new App("train", "pytorch", Tenant.LANGUAGE),
            new App("finetune", "pytorch", Tenant.IMAGING),
            new App("train", "tensorflow", Tenant.IMAGING),
            new App("train", "pytorch", Tenant.SPEECH),
            new App("eval", "jax", Tenant.ROBOTICS),
            new App("test", "pytorch", Tenant.TEST));
    private static final List<App> CONTAINERS = List.of(
            new App("batch", "embedder", Tenant.LANGUAGE),
            new App("worker", "tiler", Tenant.IMAGING),
            new App("batch", "decoder", Tenant.SPEECH),
            new App("eval", "simulator", Tenant.ROBOTICS),
            new App("job", "indexer", Tenant.PLATFORM));

    static final Workload SIMULATION = new Workload(SCIENCE, cores(2, 4, 4, 8, 8, 8, 16, 16, 32), 80);
    static final Workload THROUGHPUT = new Workload(SCIENCE, cores(1, 1, 2, 2, 4, 4, 4, 8, 16), 100);
    static final Workload PARALLEL =
            new Workload(SCIENCE, List.of(new Size(2, 32, 0), new Size(4, 16, 0), new Size(1, 8, 0)), 12);
    static final Workload GPU_SCIENCE = new Workload(ACCELERATED, cards(1, 1, 1, 2, 2, 4), 70);
    /** One size that divides a node exactly, so that an oversubscribed queue has nothing left over. */
    static final Workload HALF_NODES = new Workload(ACCELERATED, cards(4), 35);

    static final Workload TRAINING = new Workload(LEARNING, trainingSizes(), 110);
    static final Workload TUNING = new Workload(LEARNING, cards(1, 1, 1, 2, 2, 4), 45);
    static final Workload GPU_BATCH = new Workload(CONTAINERS, cards(1, 1, 1, 2, 2, 4), 60);
    static final Workload CPU_BATCH = new Workload(CONTAINERS, cores(4, 8, 8, 16), 40);

    /** How many of these jobs the pool can run at once. */
    double capacity(Pool pool) {
        boolean gpu = sizes.get(0).gpus() > 0;
        double mean = sizes.stream()
                .mapToInt(size -> size.nodes() * (gpu ? size.gpus() : size.cpus()))
                .average()
                .orElseThrow();
        return pool.count() * (gpu ? pool.gpus() : pool.cpus()) / mean;
    }

    private static List<Size> cores(int... counts) {
        return Arrays.stream(counts).mapToObj(n -> new Size(1, n, 0)).toList();
    }

    private static List<Size> cards(int... counts) {
        return Arrays.stream(counts).mapToObj(n -> new Size(1, 8 * n, n)).toList();
    }

    private static List<Size> trainingSizes() {
        return Stream.concat(cards(1, 1, 1, 2, 2, 2, 4, 4, 8).stream(), Stream.of(new Size(2, 32, 4)))
                .toList();
    }
}
