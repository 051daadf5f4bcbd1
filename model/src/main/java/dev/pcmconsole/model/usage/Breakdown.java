package dev.pcmconsole.model.usage;

/** What hours are summed by. */
public enum Breakdown {
    /** Each tenant on each participant. */
    BOTH,
    TENANT,
    /** Each user of each tenant on each participant, since one name may be two people at two sites. */
    USER,
    PARTICIPANT;

    Party of(Party party) {
        return switch (this) {
            case BOTH -> new Party(party.participant(), party.tenant(), null);
            case TENANT -> new Party(null, party.tenant(), null);
            case USER -> party;
            case PARTICIPANT -> new Party(party.participant(), null, null);
        };
    }
}
