package dev.pcmconsole.services.demo.world;

/** A server through which a site can be seen. Every site with GPUs also has a Prometheus. */
public enum Front {
    GRPC,
    REST,
    SLURM_22,
    SLURM_25
}
