/** GPU-hours and core-hours: who held them, how much of them was used, and what was wasted. */
package dev.pcmconsole.model.usage;
