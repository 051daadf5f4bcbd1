package dev.pcmconsole.services.slurm.notation;

import dev.pcmconsole.model.quota.Per;
import java.util.List;

/**
 * A limit that an association or a QOS can have.
 *
 * @param name its name in sacctmgr
 * @param path where Slurm's JSON has it. Those names mislead
 */
public record LimitSetting(String name, String path, Per per, Form form) {
    public enum Form {
        /** A list of resources that are held at once. */
        TRES,
        /** The same, multiplied by the minutes that they were held for or are asked for. */
        TRES_MINUTES,
        /** The same, multiplied by the minutes that running jobs have left. */
        TRES_RUN_MINUTES,
        JOBS,
        SUBMITTED,
        WALL;

        public boolean listsResources() {
            return this == TRES || this == TRES_MINUTES || this == TRES_RUN_MINUTES;
        }
    }

    /** Those that are not for all the work together arrive already inherited from the accounts above. */
    public static final List<LimitSetting> OF_ASSOCIATION = List.of(
            new LimitSetting("GrpTRES", "/max/tres/total", Per.ALL, Form.TRES),
            new LimitSetting("GrpTRESMins", "/max/tres/group/minutes", Per.ALL, Form.TRES_MINUTES),
            new LimitSetting("GrpTRESRunMins", "/max/tres/group/active", Per.ALL, Form.TRES_RUN_MINUTES),
            new LimitSetting("GrpJobs", "/max/jobs/per/count", Per.ALL, Form.JOBS),
            new LimitSetting("GrpSubmitJobs", "/max/jobs/per/submitted", Per.ALL, Form.SUBMITTED),
            new LimitSetting("GrpWall", "/max/per/account/wall_clock", Per.ALL, Form.WALL),
            new LimitSetting("MaxJobs", "/max/jobs/active", Per.USER, Form.JOBS),
            new LimitSetting("MaxSubmitJobs", "/max/jobs/total", Per.USER, Form.SUBMITTED),
            new LimitSetting("MaxTRES", "/max/tres/per/job", Per.JOB, Form.TRES),
            new LimitSetting("MaxTRESPerNode", "/max/tres/per/node", Per.NODE, Form.TRES),
            new LimitSetting("MaxTRESMins", "/max/tres/minutes/per/job", Per.JOB, Form.TRES_MINUTES),
            new LimitSetting("MaxWall", "/max/jobs/per/wall_clock", Per.JOB, Form.WALL));

    public static final List<LimitSetting> OF_QOS = List.of(
            new LimitSetting("GrpTRES", "/limits/max/tres/total", Per.ALL, Form.TRES),
            new LimitSetting("GrpTRESMins", "/limits/max/tres/minutes/total", Per.ALL, Form.TRES_MINUTES),
            new LimitSetting("GrpTRESRunMins", "/limits/max/tres/minutes/per/qos", Per.ALL, Form.TRES_RUN_MINUTES),
            new LimitSetting("GrpJobs", "/limits/max/active_jobs/count", Per.ALL, Form.JOBS),
            new LimitSetting("GrpSubmitJobs", "/limits/max/jobs/count", Per.ALL, Form.SUBMITTED),
            new LimitSetting("GrpWall", "/limits/max/wall_clock/per/qos", Per.ALL, Form.WALL),
            new LimitSetting("MaxJobsPerUser", "/limits/max/jobs/active_jobs/per/user", Per.USER, Form.JOBS),
            new LimitSetting("MaxJobsPerAccount", "/limits/max/jobs/active_jobs/per/account", Per.TENANT, Form.JOBS),
            new LimitSetting("MaxSubmitJobsPerUser", "/limits/max/jobs/per/user", Per.USER, Form.SUBMITTED),
            new LimitSetting("MaxSubmitJobsPerAccount", "/limits/max/jobs/per/account", Per.TENANT, Form.SUBMITTED),
            new LimitSetting("MaxTRESPerUser", "/limits/max/tres/per/user", Per.USER, Form.TRES),
            new LimitSetting("MaxTRESPerAccount", "/limits/max/tres/per/account", Per.TENANT, Form.TRES),
            new LimitSetting("MaxTRES", "/limits/max/tres/per/job", Per.JOB, Form.TRES),
            new LimitSetting("MaxTRESPerNode", "/limits/max/tres/per/node", Per.NODE, Form.TRES),
            new LimitSetting("MaxTRESMins", "/limits/max/tres/minutes/per/job", Per.JOB, Form.TRES_MINUTES),
            new LimitSetting("MaxWall", "/limits/max/wall_clock/per/job", Per.JOB, Form.WALL));
}
