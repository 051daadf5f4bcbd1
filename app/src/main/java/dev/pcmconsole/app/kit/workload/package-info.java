/** The buttons and forms that act on workloads and drain nodes, which several views offer. */
package dev.pcmconsole.app.kit.workload;
