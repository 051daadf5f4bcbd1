/** The form that submits an HPC job, and the advice on why a task waits and where it would fit. */
package dev.pcmconsole.app.kit.submit;
