package dev.pcmconsole.services.prometheus;

/** What a label that an exporter sets can mean. */
enum LabelRole {
    UUID,
    INDEX,
    HOST,
    MODEL,
    /** Such as {@code nvidia3}. */
    DEVICE_FILE,
    PCI_ADDRESS,
    DRIVER,
    PARTITION,
    PROFILE,
    POD,
    NAMESPACE,
    CONTAINER,
    JOB,
    /** It describes one card, and is not read. */
    UNUSED
}
