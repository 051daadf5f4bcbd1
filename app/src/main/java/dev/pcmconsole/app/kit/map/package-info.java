/** A map of many rows as small cells, which the GPUs, the nodes and the wall share. */
package dev.pcmconsole.app.kit.map;
