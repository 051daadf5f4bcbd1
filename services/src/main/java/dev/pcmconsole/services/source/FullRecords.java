package dev.pcmconsole.services.source;

import dev.pcmconsole.model.Fact;
import dev.pcmconsole.model.Origin;
import dev.pcmconsole.model.RowKind;
import java.util.List;

/** A source that can fetch the whole record behind a row, with secrets and environment values masked. */
public interface FullRecords {
    boolean hasRecords(RowKind kind);

    List<Fact> fullRecord(RowKind kind, Origin origin) throws SourceException;
}
