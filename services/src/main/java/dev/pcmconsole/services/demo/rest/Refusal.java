package dev.pcmconsole.services.demo.rest;

/** A request that the coordinator answers with an error. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int code;

    private Refusal(int code, String message) {
        super(message);
        this.code = code;
    }

    static Refusal badInput(String message) {
        return new Refusal(100_002, "参数错误: " + message);
    }

    static Refusal unset(String field) {
        return badInput("field \"" + field + "\" is not set");
    }

    static Refusal mismatch(String field) {
        return badInput("type mismatch for field \"" + field + "\"");
    }

    static Refusal failed(String message) {
        return new Refusal(100_001, message);
    }

    int code() {
        return code;
    }

    String text() {
        return String.valueOf(getMessage());
    }
}
