package dev.pcmconsole.services.demo.plan;

import java.util.List;

/**
 * A parent account at a site with accounting, with its limits as parts of the site. Only that on cards is ever reached.
 *
 * @param cards 0 for no limit
 */
public record Faculty(String name, List<Tenant> members, double cores, double cards) {
    private static final List<Faculty> ALL = List.of(
            new Faculty("life-sciences", List.of(Tenant.GENOMICS, Tenant.PHARMA, Tenant.IMAGING), 0.4, 0.25),
            new Faculty(
                    "physical-sciences",
                    List.of(Tenant.FLUIDS, Tenant.OCEAN, Tenant.BATTERY, Tenant.ASTRONOMY),
                    0.7,
                    0),
            new Faculty("services", List.of(Tenant.TEST), 0.25, 0));

    public static List<Faculty> at(SitePlan site) {
        return site.on(Protocol.SLURM_25) ? ALL : List.of();
    }

    public boolean includes(String account) {
        return members.stream().anyMatch(tenant -> tenant.name().equals(account));
    }

    public long mostCores(SitePlan site) {
        return (long) (cores
                        * site.pools().stream()
                                .mapToInt(pool -> pool.count() * pool.cpus())
                                .sum())
                / 100
                * 100;
    }

    public long mostCards(SitePlan site) {
        return (long) (cards
                * site.pools().stream()
                        .mapToInt(pool -> pool.count() * pool.gpus())
                        .sum());
    }
}
