/**
 * The alert rules, and the life of an alert from pending to resolved. The wall's plan and rotation are here too, because
 * alerts turn its boards.
 */
package dev.pcmconsole.model.alert;
