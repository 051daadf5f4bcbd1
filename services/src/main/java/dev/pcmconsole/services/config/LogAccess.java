package dev.pcmconsole.services.config;

import java.nio.file.Path;
import java.util.List;

/** How to reach the output files of a cluster whose API serves none. */
public sealed interface LogAccess {
    String PLACEHOLDER = "{path}";

    /** The cluster's folder {@code remote}, which starts and ends with a slash, is mounted here at {@code local}. */
    record Mount(String remote, Path local) implements LogAccess {}

    /** A program that prints the file, and runs in {@code folder}. An argument holds the placeholder. */
    record Command(List<String> argv, Path folder) implements LogAccess {}
}
