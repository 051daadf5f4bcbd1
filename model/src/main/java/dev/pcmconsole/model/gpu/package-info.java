/**
 * Cards, who holds them and what is wrong with them; the samples of their past; and the ranking of cards that are
 * held but idle.
 */
package dev.pcmconsole.model.gpu;
