/** The text field of a filter, which completes field names and values. */
package dev.pcmconsole.app.kit.filter;
