package dev.pcmconsole.services.ssh;

import okio.ByteString;

/**
 * How a command ended. Status 127 means that there is no such program.
 *
 * @param output its standard output, or nothing if that was streamed
 * @param errors the first 64 KiB of its standard error, without the final line breaks
 */
public record Result(int exitCode, ByteString output, String errors) {}
