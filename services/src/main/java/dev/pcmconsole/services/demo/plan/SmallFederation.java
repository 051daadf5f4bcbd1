package dev.pcmconsole.services.demo.plan;

import static dev.pcmconsole.services.demo.plan.Protocol.GRPC;
import static dev.pcmconsole.services.demo.plan.Protocol.REST;
import static dev.pcmconsole.services.demo.plan.Protocol.SLURM_22;
import static dev.pcmconsole.services.demo.plan.Protocol.SLURM_25;

import java.util.List;
import java.util.Set;

/** The eight hand-made sites, which hold all the troubles. */
public final class SmallFederation {
    static final int DAY = 24 * 60;

    private SmallFederation() {}

    public static List<SitePlan> plans() {
        return List.of(chengpu(), harbor(), ridgeway(), northwind(), yunshan(), xingzhu(), kestrel(), tidewater());
    }

    /** The least that has a server of every kind. */
    public static List<SitePlan> tiny() {
        return List.of(shrunk(0, ridgeway(), Set.of(GRPC, SLURM_25)), shrunk(1, northwind(), Set.of(REST)));
    }

    private static SitePlan shrunk(int index, SitePlan site, Set<Protocol> protocols) {
        QueuePlan queue = site.gpuQueue();
        Pool pool = new Pool(site.slug() + "-gpu", 2, 96, 1024, queue.pool().gpus());
        return new SitePlan(
                index,
                site.name(),
                site.slug(),
                site.kind(),
                site.owner(),
                site.gpu(),
                site.load(),
                10,
                protocols,
                Set.of(),
                List.of(new QueuePlan(queue.name(), pool, DAY, queue.workload(), 0.8, 0.2)));
    }

    private static SitePlan chengpu() {
        List<QueuePlan> queues = List.of(
                new QueuePlan("train", new Pool("cp-train", 12, 96, 2048, 8), 7 * DAY, Workload.TRAINING, 0.9, 0.3),
                new QueuePlan("tune", new Pool("cp-tune", 4, 96, 1024, 8), DAY, Workload.TUNING, 0.85, 0.3));
        return new SitePlan(
                0,
                "澄浦智算",
                "chengpu",
                SiteKind.AI,
                Tenant.LANGUAGE,
                GpuModel.H800,
                0.9,
                0,
                Set.of(GRPC),
                Set.of(Trouble.HOT_CARD),
                queues);
    }

    private static SitePlan harbor() {
        Pool cpu = new Pool("hb-cn", 32, 128, 512, 0);
        List<QueuePlan> queues = List.of(
                new QueuePlan("compute", cpu, 3 * DAY, Workload.SIMULATION, 0.72, 0.15),
                new QueuePlan("debug", cpu, 60, Workload.PARALLEL, 0.06, 0.1),
                new QueuePlan("gpu", new Pool("hb-gpu", 6, 64, 1024, 8), 2 * DAY, Workload.HALF_NODES, 4.5, 0));
        return new SitePlan(
                1,
                "Harbor Point HPC",
                "harbor",
                SiteKind.HPC,
                Tenant.FLUIDS,
                GpuModel.A100,
                0.7,
                110,
                Set.of(GRPC, SLURM_22),
                Set.of(),
                queues);
    }

    private static SitePlan ridgeway() {
        Pool cpu = new Pool("rw-cn", 28, 96, 384, 0);
        List<QueuePlan> queues = List.of(
                new QueuePlan("batch", cpu, 0, Workload.SIMULATION, 0.6, 0.15),
                new QueuePlan("short", cpu, 120, Workload.PARALLEL, 0.08, 0.1),
                new QueuePlan("accel", new Pool("rw-gpu", 16, 48, 512, 4), DAY, Workload.GPU_SCIENCE, 0.62, 0.1));
        return new SitePlan(
                2,
                "ridgeway-campus",
                "ridgeway",
                SiteKind.HPC,
                Tenant.GENOMICS,
                GpuModel.L40S,
                0.72,
                100,
                Set.of(SLURM_25),
                Set.of(Trouble.NODE_FAULTS, Trouble.IDLE_JOB, Trouble.FAULTY_CARD),
                queues);
    }

    private static SitePlan northwind() {
        List<QueuePlan> queues = List.of(
                new QueuePlan("gpu-pool", new Pool("nw-gpu", 12, 96, 1024, 8), 0, Workload.GPU_BATCH, 0.34, 0.1),
                new QueuePlan("general", new Pool("nw-app", 12, 64, 256, 0), 0, Workload.CPU_BATCH, 0.6, 0.15));
        return new SitePlan(
                3,
                "Northwind Cloud",
                "northwind",
                SiteKind.CLOUD,
                Tenant.PLATFORM,
                GpuModel.A100,
                0.55,
                0,
                Set.of(GRPC),
                Set.of(Trouble.MIG_CARD, Trouble.IDLE_CARDS, Trouble.STUCK_DELETION),
                queues);
    }

    private static SitePlan yunshan() {
        List<QueuePlan> queues = List.of(
                new QueuePlan("normal", new Pool("ys-cn", 18, 128, 512, 0), 5 * DAY, Workload.SIMULATION, 0.8, 0.15),
                new QueuePlan("gpu", new Pool("ys-gpu", 8, 64, 512, 8), 2 * DAY, Workload.GPU_SCIENCE, 0.8, 0.15));
        return new SitePlan(
                4,
                "云杉超算",
                "yunshan",
                SiteKind.HPC,
                Tenant.OCEAN,
                GpuModel.K100,
                0.8,
                0,
                Set.of(GRPC),
                Set.of(Trouble.SILENT),
                queues);
    }

    private static SitePlan xingzhu() {
        List<QueuePlan> queues = List.of(
                new QueuePlan("train", new Pool("xz-gpu", 12, 96, 1024, 8), 3 * DAY, Workload.TRAINING, 0.72, 0.2));
        return new SitePlan(
                5,
                "星渚 AI Lab",
                "xingzhu",
                SiteKind.AI,
                Tenant.IMAGING,
                GpuModel.ASCEND,
                0.75,
                70,
                Set.of(REST),
                Set.of(),
                queues);
    }

    private static SitePlan kestrel() {
        List<QueuePlan> queues =
                List.of(new QueuePlan("tune", new Pool("ks-gpu", 9, 64, 512, 8), DAY, Workload.TUNING, 0.55, 0.15));
        return new SitePlan(
                6,
                "Kestrel AI",
                "kestrel",
                SiteKind.AI,
                Tenant.SPEECH,
                GpuModel.L40S,
                0.5,
                50,
                Set.of(REST),
                Set.of(),
                queues);
    }

    private static SitePlan tidewater() {
        List<QueuePlan> queues = List.of(
                new QueuePlan("arm", new Pool("tw-cn", 8, 128, 256, 0), 2 * DAY, Workload.SIMULATION, 0.7, 0.15),
                new QueuePlan("arm-gpu", new Pool("tw-gpu", 4, 64, 512, 8), DAY, Workload.GPU_SCIENCE, 0.7, 0.15));
        return new SitePlan(
                7,
                "Tidewater Arm",
                "tidewater",
                SiteKind.HPC,
                Tenant.BATTERY,
                GpuModel.MI300X,
                0.65,
                60,
                Set.of(REST),
                Set.of(),
                queues);
    }
}
