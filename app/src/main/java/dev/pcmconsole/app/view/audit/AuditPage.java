package dev.pcmconsole.app.view.audit;

import dev.pcmconsole.app.kit.table.TablePage;
import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.View;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.action.AuditLog;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.scene.Parent;

/** The Audit log view. The file is read again when it has grown, also by another console's writes. */
public final class AuditPage implements View {
    private final ViewContext context;
    private final AuditLog log;
    private final AuditTable table;
    private final TablePage<AuditRow> page;
    private volatile long readBytes = -1;
    private boolean reading;

    public AuditPage(ViewContext context) {
        this.context = context;
        log = context.session().operator().audit();
        table = new AuditTable(context.texts(), log.file());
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
            context.workers().call(this::readIfGrown, changed -> {
                reading = false;
                page.show(fleet);
            });
        }
    }

    @Override
    public void focusFilter() {
        page.focusFilter();
    }

    private boolean readIfGrown() {
        long bytes = log.file().toFile().length();
        if (bytes == readBytes) {
            return false;
        }
        readBytes = bytes;
        AuditLog.Content content = log.read();
        List<Message> caveats = new ArrayList<>();
        Optional.ofNullable(content.failure()).ifPresent(caveats::add);
        if (content.unreadable() > 0) {
            caveats.add(Message.of(
                    "audit.unreadable", content.unreadable(), log.file().toString()));
        }
        if (content.hasOlderFiles()) {
            caveats.add(Message.of("audit.older", log.file().toString()));
        }
        table.set(new AuditTable.Reading(AuditRow.of(content.entries()), caveats));
        return true;
    }
}
