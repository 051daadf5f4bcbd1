/**
 * What the demo's servers share: HTTP on loopback, JSON, tokens, the log of writes, and the variant of the coordinator
 * to play.
 */
package dev.pcmconsole.services.demo.net;
