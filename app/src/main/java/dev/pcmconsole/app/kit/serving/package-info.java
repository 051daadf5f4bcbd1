/** What serving jobs and Kubernetes add to the tables and detail panes of other views. */
package dev.pcmconsole.app.kit.serving;
