/** What every kind of source implements, the further abilities that it may have, and what it is given to work with. */
package dev.pcmconsole.services.source;
