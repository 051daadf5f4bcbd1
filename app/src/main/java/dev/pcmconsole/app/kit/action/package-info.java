/** Buttons that start a write, and the sheet that confirms it and shows how each target fares. */
package dev.pcmconsole.app.kit.action;
