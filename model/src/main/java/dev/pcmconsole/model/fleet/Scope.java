package dev.pcmconsole.model.fleet;

import dev.pcmconsole.model.Row;
import org.jspecify.annotations.Nullable;

/** The part of the federation that is looked at: a participant's key and a tenant's name, or null for all. */
public record Scope(@Nullable String participant, @Nullable String tenant) {
    public static final Scope ALL = new Scope(null, null);

    /** Whether a row of that tenant is looked at. */
    public boolean holds(Row row, @Nullable String ofTenant) {
        return (participant == null || row.isOn(participant)) && (tenant == null || tenant.equals(ofTenant));
    }
}
