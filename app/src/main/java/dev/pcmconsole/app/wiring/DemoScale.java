package dev.pcmconsole.app.wiring;

import dev.pcmconsole.services.demo.DemoSize;

/** The sizes of the demo, for code that may not know the demo itself. */
public enum DemoScale {
    SMALL(DemoSize.SMALL),
    LARGE(DemoSize.LARGE);

    final DemoSize size;

    DemoScale(DemoSize size) {
        this.size = size;
    }
}
