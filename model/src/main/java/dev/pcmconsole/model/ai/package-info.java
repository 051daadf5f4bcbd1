/** A REST coordinator's adapters and clusters, their AI resources, and the actions on them. */
package dev.pcmconsole.model.ai;
