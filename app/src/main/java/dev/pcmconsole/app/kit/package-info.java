/**
 * Parts that know no view. This package itself holds what the commands and the window both need, and uses no JavaFX.
 */
package dev.pcmconsole.app.kit;
