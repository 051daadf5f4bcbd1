package dev.pcmconsole.services.demo.plan;

/** A way in which a site can be read. Every site with GPUs also has a Prometheus. */
public enum Protocol {
    GRPC,
    REST,
    SLURM_22,
    SLURM_25
}
