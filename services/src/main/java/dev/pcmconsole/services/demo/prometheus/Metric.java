package dev.pcmconsole.services.demo.prometheus;

import java.util.function.ToDoubleFunction;

/** A metric that an exporter publishes. NaN is no sample. */
record Metric(String name, ToDoubleFunction<Sample> value) {}
