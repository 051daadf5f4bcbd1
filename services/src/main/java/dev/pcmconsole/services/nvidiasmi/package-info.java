/**
 * Reads the NVIDIA cards of this machine or of others over SSH, by running {@code nvidia-smi} for its table and for its XML.
 */
package dev.pcmconsole.services.nvidiasmi;
