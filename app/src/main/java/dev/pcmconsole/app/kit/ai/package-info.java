/** The form that submits an AI task, and the lists that it offers. */
package dev.pcmconsole.app.kit.ai;
