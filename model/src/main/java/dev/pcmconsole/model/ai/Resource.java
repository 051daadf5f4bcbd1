package dev.pcmconsole.model.ai;

import java.util.List;

/** One entry of a cluster's resource spec. One that comes with base resources is a {@link JobSize} instead. */
public record Resource(Usage usage, List<Usage> base) {}
