package dev.pcmconsole.services.faults;

import java.util.Set;

/** Each list that a server could go on with for ever, with the connection that reads it and how that refuses it. */
@SuppressWarnings("ImmutableEnumChecker")
public enum EndlessList {
    SLURM_REST_JOBS("slurm"),
    SLURM_REST_ACCOUNTING("campus"),
    SLURM_COMMAND_JOBS("commands"),
    SLURM_COMMAND_NODES("commands"),
    /** sacct is given only 20 s, which may be over first. */
    SLURM_COMMAND_ACCOUNTING("commands", "source.tooManyRecords", "source.noRoom", "ssh.timedOut"),
    KUBERNETES_LIST("kubernetes"),
    KUBERNETES_PAGES("kubernetes"),
    KUBERNETES_WATCH("kubernetes"),
    PROMETHEUS_SERIES("prometheus"),
    GRPC_TASKS("grpc"),
    GRPC_PARTICIPANTS("grpc"),
    ALERTMANAGER_ALERTS("alertmanager"),
    ALERTMANAGER_SILENCES("alertmanager"),
    REST_PAGES("rest", "rest.tooMany"),
    REST_REPLY("rest", "source.tooDeep"),
    TENSORFUSION_DEVICES("hypervisor", "source.tooDeep"),
    NVIDIA_SMI("smi", "ssh.outputTooLarge"),
    GRPC_MESSAGE("grpc", "source.tooLarge");

    final String connection;
    /** The keys of the messages that may refuse it. */
    final Set<String> refusals;

    EndlessList(String connection) {
        this.connection = connection;
        refusals = Set.of("source.tooManyRecords", "source.noRoom");
    }

    /** For a list that meets another limit first. */
    EndlessList(String connection, String... refusals) {
        this.connection = connection;
        this.refusals = Set.of(refusals);
    }
}
