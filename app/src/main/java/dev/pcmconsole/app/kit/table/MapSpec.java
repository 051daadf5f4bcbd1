package dev.pcmconsole.app.kit.table;

import dev.pcmconsole.app.kit.map.MapContent;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.fleet.Fleet;
import java.util.List;

/** What lets a table be shown as a map too. */
public interface MapSpec<R extends Row> {
    /** A cell for each of the rows, which are filtered and sorted already. It runs off the FX thread. */
    MapContent content(List<R> rows, Fleet fleet);

    /** The lines that appear beside the pointer. */
    List<Shown> readout(R row);
}
