package dev.pcmconsole.services.live;

import dev.pcmconsole.services.alertmanager.AlertmanagerType;
import dev.pcmconsole.services.backend.Connections;
import dev.pcmconsole.services.kubernetes.KubernetesType;
import dev.pcmconsole.services.nvidiasmi.NvidiaSmiType;
import dev.pcmconsole.services.pcmgrpc.PcmGrpcType;
import dev.pcmconsole.services.pcmrest.PcmRestType;
import dev.pcmconsole.services.prometheus.PrometheusType;
import dev.pcmconsole.services.slurm.SlurmType;
import dev.pcmconsole.services.source.SourceType;
import dev.pcmconsole.services.tensorfusion.TensorFusionType;
import java.util.List;

/** The registry: every {@code type} that a configuration can name. */
public final class SourceTypes {
    /** What a participant's metrics URL is read as. */
    static final SourceType METRICS = new PrometheusType();

    public static final List<SourceType> ALL = List.of(
            new PcmGrpcType(),
            new PcmRestType(),
            new SlurmType(),
            new KubernetesType(),
            METRICS,
            new TensorFusionType(),
            new NvidiaSmiType(),
            new AlertmanagerType());

    static final List<Connections.Type> DESCRIPTIONS = ALL.stream()
            .map(type -> new Connections.Type(type.name(), type.allSettings(), type.defaultRefresh(), type.feeds()))
            .toList();

    private SourceTypes() {}
}
