package dev.pcmconsole.model.site;

import dev.pcmconsole.model.Buildable;
import org.jspecify.annotations.Nullable;

/** What a participant says of itself. The coordinator keeps these as free text, so they are shown as they came. */
@Buildable
public record SiteProfile(
        @Nullable String address,
        @Nullable String rpcAddress,
        @Nullable String heartbeatAddress,
        @Nullable String networkType,
        @Nullable String networkBandwidth,
        @Nullable String storageType,
        @Nullable String storageSpace,
        @Nullable String storageAvailable,
        @Nullable String storageBandwidth) {
    public static final SiteProfile NONE = new SiteProfile(null, null, null, null, null, null, null, null, null);
}
