package dev.pcmconsole.model.quota;

/** What kind of thing a limit is set on. */
public enum QuotaScope {
    ACCOUNT,
    QOS,
    NAMESPACE,
    QUEUE
}
