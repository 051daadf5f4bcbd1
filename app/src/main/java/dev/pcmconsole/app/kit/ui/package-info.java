/** What every view is given, and the smallest shared parts: values, marks, sheets and background work. */
package dev.pcmconsole.app.kit.ui;
