/**
 * The console's copy of a cluster. It lists each kind in pages, keeps it current by a watch, and names what it could
 * not read.
 */
package dev.pcmconsole.services.kubernetes.mirror;
