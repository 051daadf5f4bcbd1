package dev.pcmconsole.services.demo;

import dev.pcmconsole.services.demo.world.JobState;
import dev.pcmconsole.services.demo.world.NodeState;
import dev.pcmconsole.services.demo.world.Site;
import dev.pcmconsole.services.demo.world.World;

/** Makes things go wrong in the demo, and right again. A site is given by its name. */
public final class DemoIncidents {
    private final World world;

    DemoIncidents(World world) {
        this.world = world;
    }

    /** Stops the site's heartbeats and metrics, or lets them go on. */
    public void setSilent(String site, boolean silent) {
        site(site).setSilent(silent);
    }

    public void setDown(String site, String node, boolean down) {
        Site place = site(site);
        place.plan().nodes().stream()
                .filter(candidate -> candidate.name().equals(node))
                .forEach(found -> place.setHealth(
                        found, down ? NodeState.Health.DOWN : NodeState.Health.UP, down ? "Not responding" : ""));
    }

    public void failJobs(String site, int count) {
        Site place = site(site);
        place.view()
                .unfinished()
                .filter(job -> job.state() == JobState.RUNNING)
                .limit(count)
                .toList()
                .forEach(job -> place.end(job.id(), JobState.FAILED));
    }

    private Site site(String name) {
        return world.sites().stream()
                .filter(site -> site.plan().name().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
