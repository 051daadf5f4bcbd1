package dev.pcmconsole.services.demo.plan;

/** The cards that sites are built from. */
public record GpuModel(String label, String shortName, int memoryMiB, int maxWatts) {
    static final GpuModel H800 = new GpuModel("NVIDIA H800", "h800", 81_559, 700);
    static final GpuModel A100 = new GpuModel("NVIDIA A100-SXM4-80GB", "a100", 81_920, 400);
    static final GpuModel L40S = new GpuModel("NVIDIA L40S", "l40s", 46_068, 350);
    static final GpuModel MI300X = new GpuModel("AMD Instinct MI300X", "mi300x", 196_592, 750);
    static final GpuModel ASCEND = new GpuModel("Ascend 910B", "910b", 65_536, 400);
    static final GpuModel K100 = new GpuModel("Hygon K100", "k100", 65_536, 350);
    static final GpuModel V100 = new GpuModel("Tesla V100-SXM2-32GB", "v100", 32_768, 300);

    public double hourlyRate() {
        return maxWatts / 200.0;
    }
}
