/**
 * Readings, GPU frames and messages as JSON, so that they can be stored and read back by another release.
 */
package dev.pcmconsole.services.codec;
