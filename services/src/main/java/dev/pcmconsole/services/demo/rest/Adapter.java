package dev.pcmconsole.services.demo.rest;

import dev.pcmconsole.services.demo.plan.SiteKind;
import dev.pcmconsole.services.demo.plan.SitePlan;
import java.util.List;

/** A gateway to clusters of one kind. */
record Adapter(long id, SiteKind kind, String name, String nickname) {
    static final Adapter AI = new Adapter(1_777_144_940_459_986_945L, SiteKind.AI, "ai-adapter", "智算适配器");
    static final Adapter HPC = new Adapter(1_777_144_940_501_929_987L, SiteKind.HPC, "hpc-adapter", "HPC gateway");
    static final List<Adapter> ALL = List.of(AI, HPC);

    static Adapter byId(String id) {
        return ALL.stream()
                .filter(adapter -> Long.toString(adapter.id).equals(id))
                .findFirst()
                .orElseThrow(() -> Refusal.failed("adapter " + id + " does not exist"));
    }

    static Adapter of(SitePlan plan) {
        return plan.kind() == SiteKind.AI ? AI : HPC;
    }
}
