package dev.pcmconsole.model.serving;

/**
 * A program that reports on a pod's requests. Where two in one pod give the same figure, they count the same requests,
 * and the earlier one here is used.
 */
public enum InferenceServer {
    VLLM("vLLM"),
    SGLANG("SGLang"),
    TGI("TGI"),
    KNATIVE("Knative"),
    TRITON("Triton");

    private final String title;

    InferenceServer(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }
}
