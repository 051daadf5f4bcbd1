package dev.pcmconsole.services.demo.plan;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The jobs that are typical of a queue. Listing an entry twice makes it twice as likely. */
public record Workload(List<App> apps, List<Size> sizes, int meanMinutes) {
    /** A program, and the tenant that runs it. */
    public record App(String name, String program, Tenant tenant) {}

    /** A request; cores and cards are per node. */
    public record Size(int nodes, int cpus, int gpus) {}

    private static final List<App> SCIENCE = List.of(
            new App("wing-les", "openfoam", Tenant.FLUIDS),
            new App("rotor-mesh", "su2", Tenant.FLUIDS),
            new App("variant-call", "gatk", Tenant.GENOMICS),
            new App("read-align", "bwa", Tenant.GENOMICS),
            new App("台风路径", "wrf", Tenant.OCEAN),
            new App("wave-ensemble", "ww3", Tenant.OCEAN),
            new App("cathode-dft", "cp2k", Tenant.BATTERY),
            new App("电解液筛选", "lammps", Tenant.BATTERY),
            new App("halo-finder", "gadget", Tenant.ASTRONOMY),
            new App("ligand-dock", "vina", Tenant.PHARMA),
            new App("smoke-test", "hpl", Tenant.TEST));
    private static final List<App> ACCELERATED = List.of(
            new App("membrane-md", "gromacs", Tenant.PHARMA),
            new App("fold-predict", "openfold", Tenant.GENOMICS),
            new App("海温同化", "roms", Tenant.OCEAN),
            new App("anode-md", "lammps", Tenant.BATTERY),
            new App("pulsar-search", "presto", Tenant.ASTRONOMY),
            new App("ct-segment", "monai", Tenant.IMAGING));
    private static final List<App> LEARNING = List.of(
            new App("qwen-lora", "pytorch", Tenant.LANGUAGE),
            new App("moe-pretrain", "megatron", Tenant.LANGUAGE),
            new App("reward-model", "pytorch", Tenant.LANGUAGE),
            new App("vit-finetune", "pytorch", Tenant.IMAGING),
            new App("lesion-detect", "tensorflow", Tenant.IMAGING),
            new App("conformer-asr", "pytorch", Tenant.SPEECH),
            new App("grasp-policy", "jax", Tenant.ROBOTICS),
            new App("nccl-check", "pytorch", Tenant.TEST));
    private static final List<App> CONTAINERS = List.of(
            new App("embed-batch", "embedder", Tenant.LANGUAGE),
            new App("tile-render", "tiler", Tenant.IMAGING),
            new App("transcribe", "decoder", Tenant.SPEECH),
            new App("scene-replay", "simulator", Tenant.ROBOTICS),
            new App("index-rebuild", "indexer", Tenant.PLATFORM));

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
