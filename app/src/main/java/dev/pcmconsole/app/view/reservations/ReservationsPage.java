package dev.pcmconsole.app.view.reservations;

import dev.pcmconsole.app.kit.table.TablePage;
import dev.pcmconsole.app.kit.ui.View;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.site.Reservation;
import java.time.Clock;

/** The Reservations view: the table, over a timeline of the rows that its filter leaves. */
public final class ReservationsPage {
    private ReservationsPage() {}

    public static View open(ViewContext context) {
        Clock clock = context.backend().clock();
        TablePage<Reservation> page = new TablePage<>(new ReservationsTable(context.presenter(), clock), context);
        Timeline timeline = new Timeline(context.texts(), clock, page::choose);
        page.addBelow(timeline, rows -> timeline.show(rows.list(), rows.fleet().freshness()));
        return page;
    }
}
