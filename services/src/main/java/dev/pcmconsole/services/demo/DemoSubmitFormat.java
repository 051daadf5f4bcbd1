package dev.pcmconsole.services.demo;

/** The versions of the REST coordinator's HPC submit body. */
public enum DemoSubmitFormat {
    MARCH_2024("2024-03"),
    JUNE_2024("2024-06"),
    YEAR_2025("2025");

    private final String setting;

    DemoSubmitFormat(String setting) {
        this.setting = setting;
    }

    /** The value of {@code submitFormat} in a configuration. */
    public String setting() {
        return setting;
    }
}
