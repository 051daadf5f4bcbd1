/** Reads and edits config.yaml. Every mistake is reported with its line and key, and without quoting a secret. */
package dev.pcmconsole.services.config;
