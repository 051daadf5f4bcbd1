/** What surrounds the view in front: side bar, scope, search, status bar and keys. */
package dev.pcmconsole.app.shell;
