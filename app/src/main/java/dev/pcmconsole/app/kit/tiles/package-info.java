/** The headline figures and the short lists of the Overview and the wall. */
package dev.pcmconsole.app.kit.tiles;
