package dev.pcmconsole.services.demo.world;

import dev.pcmconsole.services.demo.plan.Node;

/** A node at one moment. Bit n of {@code usedCards} stands for card n. */
public record NodeState(Node node, int usedCpus, int usedCards, Health health, String reason, long since) {
    /** Whether the node takes work. */
    public enum Health {
        UP,
        DRAIN,
        DOWN
    }

    public int freeCpus() {
        return health == Health.UP ? node.pool().cpus() - usedCpus : 0;
    }

    public int freeGpus() {
        return health == Health.UP ? node.pool().gpus() - Integer.bitCount(usedCards) : 0;
    }

    public boolean idle() {
        return health == Health.UP && usedCpus == 0;
    }

    NodeState withUse(int cpus, int cards) {
        return new NodeState(node, cpus, cards, health, reason, since);
    }

    NodeState withHealth(Health newHealth, String why, long time) {
        return new NodeState(node, usedCpus, usedCards, newHealth, why, time);
    }
}
