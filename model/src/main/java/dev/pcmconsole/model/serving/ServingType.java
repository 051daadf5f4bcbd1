package dev.pcmconsole.model.serving;

import dev.pcmconsole.model.Names;
import java.util.List;

/** How a model is served: arena's eight types, and a coordinator's inference instance. */
public enum ServingType {
    CUSTOM("custom-serving", "custom"),
    TENSORFLOW("tf-serving", "tf"),
    TENSORRT("trt-serving", "trt"),
    TRITON("triton-serving", "triton"),
    KFSERVING("kf-serving", "kf"),
    SELDON("seldon-serving", "seldon"),
    KSERVE("kserve", "kserve"),
    DISTRIBUTED("distributed-serving", "distributed"),
    INFERENCE("inference", "inference");

    private final String label;
    private final String shortName;

    ServingType(String label, String shortName) {
        this.label = label;
        this.shortName = shortName;
    }

    /** The value of the {@code servingType} label. */
    public String label() {
        return label;
    }

    /** Every spelling that a person may type. */
    public List<String> names() {
        return List.of(label, shortName, Names.of(this));
    }
}
