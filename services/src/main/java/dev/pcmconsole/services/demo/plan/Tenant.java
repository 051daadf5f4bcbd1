package dev.pcmconsole.services.demo.plan;

import java.util.List;

/** A group that runs work. Its name is also its Slurm account and its Kubernetes namespace. */
public record Tenant(String name, String login, String description) {
    public static final Tenant LANGUAGE = new Tenant("language-lab", "nlp", "Language models and evaluation");
    public static final Tenant IMAGING = new Tenant("imaging", "img", "Medical and satellite imaging");
    static final Tenant SPEECH = new Tenant("speech", "asr", "Speech recognition and synthesis");
    static final Tenant ROBOTICS = new Tenant("robotics", "rob", "Robot learning and simulation");
    public static final Tenant GENOMICS = new Tenant("genomics", "gen", "Sequencing pipelines");
    static final Tenant PHARMA = new Tenant("drug-design", "mol", "Docking and molecular dynamics");
    static final Tenant FLUIDS = new Tenant("aerodynamics", "cfd", "Wind tunnel and turbine studies");
    public static final Tenant OCEAN = new Tenant("海洋预报中心", "sea", "海浪与台风数值预报");
    static final Tenant BATTERY = new Tenant("新能源材料组", "mat", "电池与催化材料计算");
    static final Tenant ASTRONOMY = new Tenant("astronomy", "sky", "Sky surveys and cosmology");
    public static final Tenant PLATFORM = new Tenant("platform", "svc", "Shared services of the federation");
    public static final Tenant TEST = new Tenant("test", "qa", "Trials and acceptance tests");

    public static final List<Tenant> ALL = List.of(
            LANGUAGE, IMAGING, SPEECH, ROBOTICS, GENOMICS, PHARMA, FLUIDS, OCEAN, BATTERY, ASTRONOMY, PLATFORM, TEST);

    public long id() {
        return Ids.tenant(ALL.indexOf(this));
    }
}
