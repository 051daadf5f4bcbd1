/** The forms that change a coordinator's participants, tenants and clusters. */
package dev.pcmconsole.app.kit.federation;
