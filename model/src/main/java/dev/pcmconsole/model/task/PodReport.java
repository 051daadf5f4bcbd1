package dev.pcmconsole.model.task;

import dev.pcmconsole.model.serving.Instance;
import dev.pcmconsole.model.serving.Warning;
import java.util.List;

/**
 * What the pods of a task on Kubernetes are doing.
 *
 * @param cards those that they hold now, with a share as a fraction of a card
 * @param slices the parts of cards that it asks for, as {@code 2 × mig-1g.10gb}
 */
public record PodReport(List<Instance> instances, List<Warning> warnings, double cards, List<String> slices) {}
