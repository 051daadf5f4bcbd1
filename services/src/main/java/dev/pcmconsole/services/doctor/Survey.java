package dev.pcmconsole.services.doctor;

import java.util.List;

/**
 * A check of every connection, with what their servers answered.
 *
 * @param report JSON that holds no name, address or secret
 */
public record Survey(List<Checkup> checkups, String report) {}
