package dev.pcmconsole.services.demo.slurm;

import dev.pcmconsole.services.demo.net.JsonOut;
import dev.pcmconsole.services.demo.plan.Faculty;
import dev.pcmconsole.services.demo.plan.SitePlan;
import dev.pcmconsole.services.demo.plan.Tenant;
import dev.pcmconsole.services.demo.world.Job;
import dev.pcmconsole.services.demo.world.JobSpec;
import dev.pcmconsole.services.demo.world.JobState;
import dev.pcmconsole.services.demo.world.SiteView;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the associations, QOS and fair shares of a site with accounting. */
record LimitWriter(JsonOut out, Dialect dialect, SiteView site) {
    private static final int USERS_IN_AN_ACCOUNT = 4;
    private static final long JOBS_FOR_A_NODE = 10;

    void associations() {
        SitePlan plan = site.plan();
        out.array("associations", () -> {
            association("root", "", "", Map.of());
            for (Faculty faculty : Faculty.at(plan)) {
                association(
                        faculty.name(),
                        "",
                        "root",
                        new TreeMap<>(Map.of("cpu", faculty.mostCores(plan), "gres/gpu", faculty.mostCards(plan))));
                for (Tenant tenant : faculty.members()) {
                    association(tenant.name(), "", faculty.name(), Map.of());
                    users(tenant).forEach(user -> association(tenant.name(), user, "", Map.of()));
                }
            }
        });
    }

    void qos() {
        out.objects(
                "qos",
                List.of("normal"),
                name -> out.put("name", name)
                        .strings("flags", List.of())
                        .object(
                                "limits",
                                () -> out.object(
                                        "max",
                                        () -> out.object(
                                                "active_jobs",
                                                () -> dialect.number(
                                                        out,
                                                        "count",
                                                        JOBS_FOR_A_NODE
                                                                * site.nodes().size())))));
    }

    /** All are due the same as their siblings, and what runs now stands in for their recent use. */
    void shares() {
        List<Faculty> faculties = Faculty.at(site.plan());
        out.object(
                "shares",
                () -> out.array("shares", () -> {
                    for (Faculty faculty : faculties) {
                        Predicate<JobSpec> inFaculty = job -> faculty.includes(job.tenant());
                        share(faculty.name(), "root", "ASSOCIATION", faculties.size(), part(inFaculty, job -> true));
                        for (Tenant tenant : faculty.members()) {
                            Predicate<JobSpec> inAccount = job -> job.tenant().equals(tenant.name());
                            share(
                                    tenant.name(),
                                    faculty.name(),
                                    "ASSOCIATION",
                                    faculty.members().size(),
                                    part(inAccount, inFaculty));
                            users(tenant)
                                    .forEach(user -> share(
                                            user,
                                            tenant.name(),
                                            "USER",
                                            USERS_IN_AN_ACCOUNT,
                                            part(job -> job.user().equals(user), inAccount)));
                        }
                    }
                }));
    }

    private void association(String account, String user, String parent, Map<String, Long> limits) {
        out.object(() -> out.put("cluster", site.plan().slug())
                .put("account", account)
                .put("user", user)
                .put("partition", "")
                .put("parent_account", parent)
                .object(
                        "max",
                        () -> out.object(
                                "tres",
                                () -> out.objects(
                                        "total",
                                        limits.entrySet().stream()
                                                .filter(limit -> limit.getValue() > 0)
                                                .toList(),
                                        limit -> out.put("type", limit.getKey().replaceFirst("/.*", ""))
                                                .put("name", limit.getKey().replaceFirst("[^/]*/?", ""))
                                                .put("count", limit.getValue())))));
    }

    private void share(String name, String parent, String type, int siblings, double usage) {
        out.object(() -> out.put("name", name)
                .put("parent", parent)
                .strings("type", List.of(type))
                .putRaw("shares_normalized", decimal(1.0 / siblings))
                .putRaw("effective_usage", decimal(usage))
                .object("fairshare", () -> out.putRaw("factor", decimal(Math.pow(2, -usage * siblings)))));
    }

    private String decimal(double value) {
        return dialect.version() < 42
                ? Double.toString(value)
                : "{\"set\":true,\"infinite\":false,\"number\":" + value + "}";
    }

    private double part(Predicate<JobSpec> own, Predicate<JobSpec> all) {
        return (double) cores(own.and(all)) / Math.max(1, cores(all));
    }

    private long cores(Predicate<JobSpec> whose) {
        return site.jobs().stream()
                .filter(job -> job.state() == JobState.RUNNING)
                .map(Job::spec)
                .filter(whose)
                .mapToLong(JobSpec::cpus)
                .sum();
    }

    private static Stream<String> users(Tenant tenant) {
        return IntStream.rangeClosed(1, USERS_IN_AN_ACCOUNT).mapToObj(number -> tenant.login() + "0" + number);
    }
}
