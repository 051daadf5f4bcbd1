/** The Nodes view, with drain and resume. */
package dev.pcmconsole.app.view.nodes;
