/**
 * The actions on a cluster. Each applies only to the object that was shown, and can read back whether it took effect.
 */
package dev.pcmconsole.services.kubernetes.writes;
