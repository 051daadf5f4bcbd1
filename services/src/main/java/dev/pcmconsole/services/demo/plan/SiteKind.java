package dev.pcmconsole.services.demo.plan;

/** What a site mostly runs. The order is that of the coordinator's type digits. */
public enum SiteKind {
    CLOUD("0"),
    AI("1"),
    HPC("2");

    private final String digit;

    SiteKind(String digit) {
        this.digit = digit;
    }

    public String digit() {
        return digit;
    }
}
