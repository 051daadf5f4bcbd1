package dev.pcmconsole.model.serving;

import dev.pcmconsole.model.Names;
import java.util.List;

/** How a model is served: arena's eight types, a coordinator's inference instance, or a Kubernetes kind without arena. */
public enum ServingType {
    CUSTOM("custom-serving", "custom"),
    TENSORFLOW("tf-serving", "tf"),
    TENSORRT("trt-serving", "trt"),
    TRITON("triton-serving", "triton"),
    KFSERVING("kf-serving", "kf"),
    SELDON("seldon-serving", "seldon"),
    KSERVE("kserve", "kserve"),
    DISTRIBUTED("distributed-serving", "distributed"),
    INFERENCE("inference", "inference"),
    DEPLOYMENT("deployment", "deploy"),
    STATEFULSET("statefulset", "sts"),
    LEADERWORKERSET("leaderworkerset", "lws"),
    INFERENCESERVICE("inferenceservice", "isvc"),
    RAYSERVICE("rayservice", "ray");

    private final String label;
    private final String shortName;

    ServingType(String label, String shortName) {
        this.label = label;
        this.shortName = shortName;
    }

    /** Whether it is one of arena's, whose objects are joined by their labels. */
    public boolean fromArena() {
        return compareTo(INFERENCE) < 0;
    }

    /** Whether it is an InferenceService, made by arena or not. */
    public boolean isKServe() {
        return this == KSERVE || this == INFERENCESERVICE;
    }

    /** For one of arena's types, the value of the {@code servingType} label. */
    public String label() {
        return label;
    }

    /** Every spelling that a person may type. */
    public List<String> names() {
        return List.of(label, shortName, Names.of(this));
    }
}
