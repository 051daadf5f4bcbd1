/**
 * Alertmanager's API, version 2. {@code AlertmanagerSource} reads the alerts of every instance and writes silences, and
 * {@code Forwarder} posts the console's own alerts and keeps their silences the same on both sides.
 */
package dev.pcmconsole.services.alertmanager;
