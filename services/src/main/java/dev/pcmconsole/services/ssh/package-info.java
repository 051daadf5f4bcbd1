/** Runs commands in a shell on another machine or on this one, and carries tunnels, through the system's OpenSSH. */
package dev.pcmconsole.services.ssh;
