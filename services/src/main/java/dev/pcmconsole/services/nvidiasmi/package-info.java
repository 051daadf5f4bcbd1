/**
 * Reads the NVIDIA cards of this machine, by running {@code nvidia-smi} for its table and for its XML.
 */
package dev.pcmconsole.services.nvidiasmi;
