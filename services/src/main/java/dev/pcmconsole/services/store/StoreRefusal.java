package dev.pcmconsole.services.store;

import dev.pcmconsole.model.Message;
import java.sql.SQLException;

/** Ends some work, and rolls it back, for a reason that is not the database's. The store then fails with that reason. */
public final class StoreRefusal extends SQLException {
    private static final long serialVersionUID = 1;

    final transient Message reason;

    public StoreRefusal(Message reason) {
        super(reason.key());
        this.reason = reason;
    }
}
