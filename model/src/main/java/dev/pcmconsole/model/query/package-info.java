/**
 * The named fields of each kind of row, and the filter language over them. Tables, exports and the command line all use
 * these schemas.
 */
package dev.pcmconsole.model.query;
