package dev.pcmconsole.services.demo.world;

import dev.pcmconsole.services.demo.plan.Protocol;
import dev.pcmconsole.services.demo.plan.SitePlan;
import java.time.Clock;
import java.util.List;

/** The simulated federation, which knows nothing of the servers that show it. */
public record World(Clock clock, List<Site> sites) {
    /** The user whom the demo's tokens are for, and who owns what is submitted with them. */
    public static final String OPERATOR = "ops";

    public static World open(List<SitePlan> plans, Clock clock) {
        long opened = clock.instant().getEpochSecond();
        return new World(
                clock, plans.stream().map(plan -> new Site(plan, clock, opened)).toList());
    }

    public long now() {
        return clock.instant().getEpochSecond();
    }

    public List<Site> sitesOn(Protocol protocol) {
        return sites.stream().filter(site -> site.plan().on(protocol)).toList();
    }
}
