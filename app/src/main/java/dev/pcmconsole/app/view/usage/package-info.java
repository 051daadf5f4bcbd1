/** The Usage view: GPU-hours and core-hours for any period, and the jobs that wasted most. */
package dev.pcmconsole.app.view.usage;
