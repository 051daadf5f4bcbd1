package dev.pcmconsole.services.kubernetes.objects;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the name of a resource says about GPUs. Each vendor's device plugin has names of its own. */
enum GpuResource {
    /** Whole cards, unless the node or a {@link #SIZE} beside it says that they are shared. */
    CARDS("(nvidia|amd|aliyun|metax-tech|mthreads|birentech|iluvatar)\\.com/gpu|iluvatar\\.ai/gpu"
            + "|huawei\\.com/(Ascend\\d+\\w*(-\\d)?|npu)|hygon\\.com/dcu|cambricon\\.com/mlu\\d*"
            + "|enflame\\.com/gcu|(baidu|kunlunxin)\\.com/xpu|habana\\.ai/gaudi"),
    /** Parts of cards: MIG slices, renamed time slices and virtual cards. */
    SHARES("nvidia\\.com/(mig-.+|gpu\\.shared)|amd\\.com/[cdqt]px_nps\\d|volcano\\.sh/vgpu-number"
            + "|huawei\\.com/Ascend\\d+\\w*-\\d+c.*|hygon\\.com/(dcunum|dcu-share.*)|cambricon\\.com/vmlu"
            + "|metax-tech\\.com/sgpu|(mthreads\\.com|iluvatar\\.ai)/vgpu"),
    /** How much of a card's memory or time a share gets. */
    SIZE("aliyun\\.com/gpu-(mem|core\\.percentage)|nvidia\\.com/gpu(mem|mem-percentage|cores)"
            + "|volcano\\.sh/vgpu-(memory|memory-percentage|cores)|huawei\\.com/Ascend.+-(memory|core)"
            + "|hygon\\.com/dcu(mem|cores)"),
    NONE(".*");

    static final double MIG_UNITS_PER_CARD = 7;

    private static final int MOST_REMEMBERED = 1000;
    private static final Map<String, GpuResource> BY_NAME = new ConcurrentHashMap<>();
    private static final Pattern MIG_PROFILE = Pattern.compile("(?i)mig-(?:\\dc\\.)?(\\d)g\\.");

    private final Pattern names;

    GpuResource(String names) {
        this.names = Pattern.compile(names, Pattern.DOTALL);
    }

    /** The answers are remembered, since every container of every pod repeats the same few names. */
    static GpuResource of(String name) {
        GpuResource kind = BY_NAME.get(name);
        if (kind == null) {
            kind = Stream.of(values())
                    .filter(each -> each.names.matcher(name).matches())
                    .findFirst()
                    .orElseThrow();
            if (BY_NAME.size() < MOST_REMEMBERED) {
                BY_NAME.put(name, kind);
            }
        }
        return kind;
    }

    /** The compute units of the MIG profile in a name, as the 3 of {@code mig-3g.40gb}; 0 if it names none. */
    static int migUnits(String name) {
        Matcher profile = MIG_PROFILE.matcher(name);
        return profile.find() ? Integer.parseInt(profile.group(1)) : 0;
    }
}
