/** Puts messages, numbers and times into the words of one language. It needs no window. */
package dev.pcmconsole.services.text;
