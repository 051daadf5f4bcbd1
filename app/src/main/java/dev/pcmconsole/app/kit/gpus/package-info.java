/** What the map of cards shows, and the wording of a card in other views. */
package dev.pcmconsole.app.kit.gpus;
