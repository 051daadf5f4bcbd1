package dev.pcmconsole.services.demo;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a small demo of its own. */
abstract class DemoFixture {
    @TempDir
    Path folder;

    RunningDemo demo;

    @BeforeEach
    void startDemo() throws IOException {
        demo = new RunningDemo(folder);
    }

    void restartWith(DemoOptions options) throws IOException {
        demo.close();
        demo = new RunningDemo(folder, DemoSize.SMALL, options);
    }

    @AfterEach
    void stopDemo() {
        demo.close();
    }
}
