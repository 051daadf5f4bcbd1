/**
 * The demo: a simulated federation behind real servers on loopback. {@code DemoFederation} starts them, and writes a
 * configuration through which the ordinary clients reach them.
 */
package dev.pcmconsole.services.demo;
