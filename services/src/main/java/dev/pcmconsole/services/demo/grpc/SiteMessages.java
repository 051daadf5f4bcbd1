package dev.pcmconsole.services.demo.grpc;

import dev.pcmconsole.services.demo.net.Variant;
import dev.pcmconsole.services.demo.net.Variant.Quirk;
import dev.pcmconsole.services.demo.plan.Ids;
import dev.pcmconsole.services.demo.plan.Node;
import dev.pcmconsole.services.demo.plan.Noise;
import dev.pcmconsole.services.demo.plan.Pool;
import dev.pcmconsole.services.demo.plan.QueuePlan;
import dev.pcmconsole.services.demo.plan.SiteKind;
import dev.pcmconsole.services.demo.plan.SitePlan;
import dev.pcmconsole.services.demo.world.JobState;
import dev.pcmconsole.services.demo.world.NodeState;
import dev.pcmconsole.services.demo.world.SiteView;
import dev.pcmconsole.services.demo.world.Times;
import dev.pcmconsole.services.pcmwire.NodeAvailInfo;
import dev.pcmconsole.services.pcmwire.NodePhyInfo;
import dev.pcmconsole.services.pcmwire.ParticipantAvailReq;
import dev.pcmconsole.services.pcmwire.ParticipantLabel;
import dev.pcmconsole.services.pcmwire.ParticipantPhyReq;
import dev.pcmconsole.services.pcmwire.QueuePhyInfo;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What a site's agent tells the coordinator about the site. */
final class SiteMessages {
    private static final long MIB = 1L << 20;
    private static final long DISK_BYTES = 1920L << 30;
    private static final int QUEUE_IDS = 10_000;
    private static final int LABEL_IDS = 20_000;
    private static final int REPORT_ID = 30_000;

    private SiteMessages() {}

    static ParticipantPhyReq registration(SitePlan plan, String metricsUrl, Variant variant) {
        boolean hpc = plan.kind() == SiteKind.HPC;
        ParticipantPhyReq.Builder message = ParticipantPhyReq.newBuilder()
                .setParticipantId(plan.id())
                .setName(plan.name())
                .setType(
                        variant.has(Quirk.GRPC_TYPE_AS_DIGIT)
                                ? plan.kind().digit()
                                : plan.kind().name())
                .setAddress("https://" + plan.slug() + ".example.org")
                .setRpcAddress(agentAddress(plan))
                .setMetricsUrl(metricsUrl)
                .setToken(plan.secret("agent"))
                .setTenantId(plan.owner().id())
                .setTenantName(plan.owner().name())
                .setNetworkType(hpc ? "InfiniBand HDR" : "RoCE v2")
                .setNetworkBandwidth(hpc ? "200 Gb/s" : "400 Gb/s")
                .setStorageType(hpc ? "Lustre" : "CephFS")
                .setStorageSpace(plan.storageTiB() + " TiB")
                .setStorageAvailSpace(plan.freeStorageTiB() + " TiB")
                .setStorageBandwidth(hpc ? "120 GB/s" : "45 GB/s");
        plan.nodes().forEach(node -> message.addNodeInfo(node(plan, node)));
        plan.queues().forEach(queue -> message.addQueueInfo(queue(plan, queue)));
        label(message, plan, "region", plan.region());
        label(message, plan, "accelerator", plan.gpu().shortName());
        label(message, plan, "scheduler", hpc ? "slurm" : "kubernetes");
        return message.build();
    }

    static String agentAddress(SitePlan plan) {
        return "agent." + plan.slug() + ".example.org:2001";
    }

    /** The registered queue with its free figures brought up to date. */
    static QueuePhyInfo current(QueuePhyInfo queue, SiteView site) {
        return site.plan()
                .queue(queue.getQueueName())
                .map(site::nodesOf)
                .map(nodes -> queue.toBuilder()
                        .setQueFreeNodes(Long.toString(
                                nodes.stream().filter(NodeState::idle).count()))
                        .setQueFreeNcpus(Integer.toString(
                                nodes.stream().mapToInt(NodeState::freeCpus).sum()))
                        .build())
                .orElse(queue);
    }

    static ParticipantAvailReq availability(SiteView site) {
        SitePlan plan = site.plan();
        return ParticipantAvailReq.newBuilder()
                .setId(Ids.part(plan.index(), REPORT_ID))
                .setParticipantId(plan.id())
                .setAvailStorageSpace(plan.freeStorageTiB() << 40)
                .setUserNum(site.unfinished()
                        .map(job -> job.spec().user())
                        .distinct()
                        .count())
                .setRunningJobNum(site.count(JobState.RUNNING))
                .setPendingJobNum(site.count(JobState.PENDING))
                .addAllNodeAvailInfo(site.nodes().stream()
                        .map(state -> availability(plan, state))
                        .toList())
                .build();
    }

    private static NodeAvailInfo availability(SitePlan plan, NodeState state) {
        Node node = state.node();
        Pool pool = node.pool();
        return NodeAvailInfo.newBuilder()
                .setId(Ids.part(plan.index(), node.position()))
                .setParticipantId(plan.id())
                .setNodeName(node.name())
                .setCpuTotal(pool.cpus())
                .setCpuUsable(state.freeCpus() / (double) pool.cpus())
                .setMemTotal(pool.memoryMiB(pool.cpus()) * MIB)
                .setMemAvail(pool.memoryMiB(state.freeCpus()) * MIB)
                .setDiskTotal(DISK_BYTES)
                .setDiskAvail((long) (DISK_BYTES * (0.65 + 0.25 * Noise.signed(plan.id(), node.position()))))
                .setGpuTotal(pool.gpus())
                .setGpuAvail(state.freeGpus())
                .build();
    }

    private static NodePhyInfo node(SitePlan plan, Node node) {
        boolean hpc = plan.kind() == SiteKind.HPC;
        return NodePhyInfo.newBuilder()
                .setId(Ids.part(plan.index(), node.position()))
                .setNodeName(node.name())
                .setOsName(hpc ? "Rocky Linux" : "Ubuntu")
                .setOsVersion(hpc ? "9.4" : "22.04")
                .setArchType("x86_64")
                .setArchName(hpc ? "AMD EPYC" : "Intel Xeon Platinum")
                .setArchFreq(hpc ? "2.45 GHz" : "2.1 GHz")
                .build();
    }

    private static QueuePhyInfo queue(SitePlan plan, QueuePlan queue) {
        Pool pool = queue.pool();
        int index = plan.queues().indexOf(queue);
        String cpus = Integer.toString(pool.count() * pool.cpus());
        return QueuePhyInfo.newBuilder()
                .setId(Ids.part(plan.index(), QUEUE_IDS + index))
                .setQueueId(Integer.toString(index + 1))
                .setQueueName(queue.name())
                .setText(queue.name())
                .setAclHosts(IntStream.range(0, pool.count())
                        .mapToObj(pool::nodeName)
                        .collect(Collectors.joining(",")))
                .setQueNodes(Integer.toString(pool.count()))
                .setQueNcpus(cpus)
                .setQueMinNodect("1")
                .setQueMaxNodect(Integer.toString(pool.count()))
                .setQueMinNcpus("1")
                .setQueMaxNcpus(cpus)
                .setQueMaxPpn(Integer.toString(pool.cpus()))
                .setQueMaxNgpus(Integer.toString(pool.count() * pool.gpus()))
                .setQueMaxGpuPN(Integer.toString(pool.gpus()))
                .setQueMaxNdcus("0")
                .setQueMaxDcuPN("0")
                .setQueMaxWalltime(queue.maxMinutes() == 0 ? "unlimit" : Times.wall(queue.maxMinutes()))
                .setQueChargeRate(
                        pool.gpus() == 0 ? "0.08" : Double.toString(plan.gpu().hourlyRate()))
                .build();
    }

    private static void label(ParticipantPhyReq.Builder message, SitePlan plan, String key, String value) {
        long id = Ids.part(plan.index(), LABEL_IDS + message.getLabelInfoCount());
        message.addLabelInfo(ParticipantLabel.newBuilder().setId(id).setKey(key).setValue(value));
    }
}
