/**
 * What all kinds of row share: keys, origins, links, and messages that are translated later. The whole module is
 * immutable records and pure logic, with no I/O.
 */
package dev.pcmconsole.model;
