/** The headline figures of the Overview and the wall. */
package dev.pcmconsole.app.kit.tiles;
