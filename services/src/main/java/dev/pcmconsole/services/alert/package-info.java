/** Runs the alert rules on the live fleet, and tells the history, the webhook and the desktop what they found. */
package dev.pcmconsole.services.alert;
