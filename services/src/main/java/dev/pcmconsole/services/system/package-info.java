/** Small helpers for the operating system: files, the user's folders, other programs and threads. */
package dev.pcmconsole.services.system;
