package dev.pcmconsole.app.view.audit;

import dev.pcmconsole.app.kit.table.TablePage;
import dev.pcmconsole.app.kit.ui.RowKey;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.View;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.action.AuditLog;
import dev.pcmconsole.services.backend.Actions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.scene.Parent;

/** The Audit log view. The file is read again when it has grown, also by another console's writes. */
public final class AuditPage implements View {
    private final ViewContext context;
    private final Actions log;
    private final AuditTable table;
    private final TablePage<AuditRow> page;
    private volatile long readRevision = -1;
    private boolean reading;

    public AuditPage(ViewContext context) {
        this.context = context;
        log = context.backend().actions();
        table = new AuditTable(context.texts(), log.auditPlace());
        page = new TablePage<>(table, context);
    }

    @Override
    public Parent root() {
        return page.root();
    }

    @Override
    public void show(ScopedFleet fleet) {
        if (!reading) {
            reading = true;
            context.background().call(this::readIfGrown, changed -> {
                reading = false;
                page.show(fleet);
            });
        }
    }

    @Override
    public void focusFilter() {
        page.focusFilter();
    }

    @Override
    public List<RowKey> rowKeys() {
        return page.rowKeys();
    }

    private boolean readIfGrown() {
        long revision = log.auditRevision();
        if (revision == readRevision) {
            return false;
        }
        readRevision = revision;
        AuditLog.Content content = log.audit();
        List<Message> caveats = new ArrayList<>();
        Optional.ofNullable(content.failure()).ifPresent(caveats::add);
        if (content.unreadable() > 0) {
            caveats.add(Message.of("audit.unreadable", content.unreadable(), log.auditPlace()));
        }
        if (content.hasOlderFiles()) {
            caveats.add(Message.of("audit.older", log.auditPlace()));
        }
        table.set(new AuditTable.Reading(AuditRow.of(content.entries()), caveats));
        return true;
    }
}
