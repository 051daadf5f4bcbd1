/** The GPUs view: the map, the cards, their workers and the idle holders. */
package dev.pcmconsole.app.view.gpus;
