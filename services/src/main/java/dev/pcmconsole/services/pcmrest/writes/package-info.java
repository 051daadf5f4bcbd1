/** The writes that a coordinator takes over REST. Each is sent once, and can later check whether it took effect. */
package dev.pcmconsole.services.pcmrest.writes;
