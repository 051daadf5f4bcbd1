package dev.pcmconsole.services.demo.plan;

/** A group of identical nodes. */
public record Pool(String prefix, int count, int cpus, int memoryGiB, int gpus) {
    public String nodeName(int index) {
        return prefix + number(index);
    }

    /** The padded number in the name of a node. */
    public String number(int index) {
        return Integer.toString(index + (count > 99 ? 1001 : 101)).substring(1);
    }

    /** Memory is handed out in proportion to cores. */
    public long memoryMiB(int cores) {
        return memoryGiB * 1024L * cores / cpus;
    }
}
