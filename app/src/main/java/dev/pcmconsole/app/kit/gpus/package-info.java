/** The map of cards, and the wording of a card in other views. */
package dev.pcmconsole.app.kit.gpus;
