package dev.pcmconsole.model.action;

import static java.util.Objects.requireNonNullElse;

import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.site.Participant;
import dev.pcmconsole.model.site.ParticipantType;
import dev.pcmconsole.model.site.SiteProfile;

/** What an operator can set in a participant's registration, beside its labels and its token. */
public enum ParticipantField {
    NAME,
    /** One of {@code hpc}, {@code ai} and {@code cloud}. */
    TYPE,
    /** The name of a registered tenant. */
    TENANT,
    ADDRESS,
    RPC_ADDRESS,
    METRICS_URL,
    NETWORK_TYPE,
    NETWORK_BANDWIDTH,
    STORAGE_TYPE,
    STORAGE_SPACE,
    STORAGE_AVAILABLE,
    STORAGE_BANDWIDTH;

    /** As the row shows it, which leaves out any password or query of an address. Empty if it is not set. */
    public String of(Participant row) {
        SiteProfile profile = row.profile();
        return requireNonNullElse(
                switch (this) {
                    case NAME -> row.name();
                    case TYPE -> row.type() == ParticipantType.UNKNOWN ? null : Names.of(row.type());
                    case TENANT -> row.tenant();
                    case ADDRESS -> profile.address();
                    case RPC_ADDRESS -> profile.rpcAddress();
                    case METRICS_URL -> row.metricsUrl();
                    case NETWORK_TYPE -> profile.networkType();
                    case NETWORK_BANDWIDTH -> profile.networkBandwidth();
                    case STORAGE_TYPE -> profile.storageType();
                    case STORAGE_SPACE -> profile.storageSpace();
                    case STORAGE_AVAILABLE -> profile.storageAvailable();
                    case STORAGE_BANDWIDTH -> profile.storageBandwidth();
                },
                "");
    }
}
