package dev.pcmconsole.services.demo.plan;

import static dev.pcmconsole.services.demo.plan.SmallFederation.DAY;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The small federation, and generated sites that bring it to 200. */
public final class LargeFederation {
    private static final int SITES = 200;
    private static final int TENTH_SITES = 24;
    private static final List<String> PLACES = List.of(
            "Alder",
            "Basalt",
            "白鹭",
            "Cinder",
            "Dunmore",
            "苍梧",
            "Elmfield",
            "Foxglove",
            "丹枫",
            "Granite",
            "Heron",
            "寒汀",
            "Ironwood",
            "Juniper",
            "锦屏",
            "Larkspur",
            "Marlow",
            "临溪",
            "Nettle",
            "Osprey",
            "鸣沙",
            "Pinecrest",
            "Quarry",
            "栖霞",
            "Rowan",
            "Saltmarsh",
            "松涛",
            "Thistle",
            "Upland",
            "望舒",
            "Willow",
            "Yarrow");
    private static final List<GpuModel> CARDS = List.of(GpuModel.A100, GpuModel.H800, GpuModel.L40S, GpuModel.V100);

    private LargeFederation() {}

    public static List<SitePlan> plans() {
        List<SitePlan> plans = new ArrayList<>(SmallFederation.plans());
        while (plans.size() < SITES) {
            plans.add(plan(plans.size()));
        }
        return List.copyOf(plans);
    }

    /** The small federation, and as many generated sites as bring its rows to about a tenth. */
    public static List<SitePlan> tenth() {
        return plans().subList(0, TENTH_SITES);
    }

    private static SitePlan plan(int index) {
        SiteKind kind = switch (index % 5) {
            case 0 -> SiteKind.AI;
            case 1 -> SiteKind.CLOUD;
            default -> SiteKind.HPC;
        };
        Set<Protocol> protocols = switch (index) {
            case 12, 73 -> Set.of(Protocol.GRPC, Protocol.SLURM_25);
            case 44 -> Set.of(Protocol.GRPC, Protocol.SLURM_22);
            case 20, 55, 57, 90, 125 -> Set.of(Protocol.REST);
            default -> Set.of(Protocol.GRPC);
        };
        String slug = "s" + index;
        return new SitePlan(
                index,
                name(index, kind),
                slug,
                kind,
                Tenant.ALL.get(index % Tenant.ALL.size()),
                CARDS.get(index % CARDS.size()),
                0.7 + 0.22 * Noise.signed(1, index),
                history(protocols),
                protocols,
                Set.of(),
                queues(index, slug, kind));
    }

    /** The sites behind the REST coordinator together keep more finished tasks than the console's limit of 5,000. */
    private static int history(Set<Protocol> protocols) {
        if (protocols.contains(Protocol.REST)) {
            return 1000;
        }
        return protocols.size() > 1 ? 300 : 0;
    }

    private static String name(int index, SiteKind kind) {
        String place = PLACES.get(index % PLACES.size());
        boolean chinese = place.charAt(0) > 'z';
        String trade = switch (kind) {
            case AI -> chinese ? "智算" : " AI";
            case CLOUD -> chinese ? "云" : " Cloud";
            case HPC -> chinese ? "超算" : " HPC";
        };
        return place + trade + " " + (index / PLACES.size() + 1);
    }

    private static List<QueuePlan> queues(int index, String slug, SiteKind kind) {
        int spread = index % 7 - 3;
        double fill = 0.74 + 0.12 * Noise.signed(2, index);
        Pool gpu = new Pool(slug + "-gpu", (kind == SiteKind.HPC ? 9 : 18) + spread, 96, 1024, 8);
        Pool cpu = new Pool(slug + "-cn", 22 + 2 * spread, 128, 512, 0);
        return switch (kind) {
            case AI -> List.of(new QueuePlan("train", gpu, 7 * DAY, Workload.TRAINING, fill, 0.6));
            case CLOUD -> List.of(new QueuePlan("gpu-pool", gpu, 0, Workload.GPU_BATCH, fill, 0.3));
            case HPC ->
                List.of(
                        new QueuePlan("compute", cpu, 3 * DAY, Workload.THROUGHPUT, fill, 0.6),
                        new QueuePlan("gpu", gpu, 2 * DAY, Workload.GPU_SCIENCE, fill, 0.6));
        };
    }
}
