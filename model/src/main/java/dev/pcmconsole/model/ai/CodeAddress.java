package dev.pcmconsole.model.ai;

/** Where one algorithm's code is kept. Each cluster has its own copy for each card. */
public record CodeAddress(String adapterId, String clusterId, String card, Training training, String algorithm) {}
