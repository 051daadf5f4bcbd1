/**
 * The demo's REST coordinator. {@code RestCoordinator} routes each request to one of the {@code Routes} classes.
 */
package dev.pcmconsole.services.demo.rest;
