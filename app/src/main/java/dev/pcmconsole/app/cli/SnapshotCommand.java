package dev.pcmconsole.app.cli;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.app.kit.Display;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.engine.Appetite;
import dev.pcmconsole.services.system.TextFiles;
import dev.pcmconsole.services.text.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "snapshot", description = "${bundle:cli.help.snapshot}")
final class SnapshotCommand implements Callable<Integer> {
    private static final Pattern SIZE = Pattern.compile("(\\d{1,5})[xX×](\\d{1,5})");
    private static final Size SMALLEST = new Size(640, 360);
    private static final Size LARGEST = new Size(7680, 4320);

    private record Size(int width, int height) {
        boolean holds(Size other) {
            return width >= other.width && height >= other.height;
        }

        String text() {
            return width + "x" + height;
        }
    }

    private final Context context;

    @Parameters(
            paramLabel = "VIEW",
            descriptionKey = "cli.help.view",
            completionCandidates = ViewNames.class,
            converter = ViewNames.class)
    @Nullable
    String view;

    @Option(names = "--out", required = true, paramLabel = "FILE.png", descriptionKey = "cli.help.out")
    @Nullable
    Path out;

    @Option(names = "--size", paramLabel = "1920x1080", descriptionKey = "cli.help.size")
    String size = "1920x1080";

    @Mixin
    final Appearance appearance = new Appearance();

    SnapshotCommand(Context context) {
        this.context = context;
    }

    @Override
    public Integer call() throws CommandException, IOException, InterruptedException {
        if ("wall".equals(view)) {
            context.options.refuseAt("snapshot wall");
        }
        Size pixels = pixels();
        Path file = writable(requireNonNull(out));
        return context.run(Appetite.PICTURE, backend -> {
            Fleet fleet = draw(backend, pixels, file);
            Context.fullFolder("java.io.tmpdir")
                    .ifPresent(folder -> context.terminal.notice(Message.of("cli.snapshot.noRoomForFonts", folder)));
            context.terminal.report(fleet.sources());
            return ExitStatus.of(fleet.sources());
        });
    }

    private Fleet draw(Backend backend, Size pixels, Path file) throws CommandException {
        try {
            return context.host
                    .display()
                    .get()
                    .snapshot(
                            backend,
                            new Texts(appearance.locale(Locale.ENGLISH), backend.clock()),
                            requireNonNull(view),
                            appearance.boards,
                            pixels.width(),
                            pixels.height(),
                            appearance.theme,
                            file);
        } catch (IOException e) {
            throw CommandException.failure(TextFiles.explain(file, e));
        } catch (Display.Unavailable e) {
            throw CommandException.failure(
                    Context.noRoomForToolkit().orElse(Message.of("cli.snapshot.noToolkit", Causes.deepest(e))));
        }
    }

    private Size pixels() throws CommandException {
        Matcher parts = SIZE.matcher(size.strip());
        if (parts.matches()) {
            Size asked = new Size(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
            if (asked.holds(SMALLEST) && LARGEST.holds(asked)) {
                return asked;
            }
        }
        throw CommandException.usage(Message.of("cli.snapshot.badSize", size, SMALLEST.text(), LARGEST.text()));
    }

    /** The name must say PNG, which also keeps a slip from overwriting a configuration. */
    private static Path writable(Path file) throws CommandException {
        if (Files.isDirectory(file) || !Names.lower(file.toString()).endsWith(".png")) {
            throw CommandException.usage(Message.of("cli.snapshot.notPng", file.toString()));
        }
        Path folder = requireNonNull(file.toAbsolutePath().getParent());
        if (!Files.isDirectory(folder)) {
            throw CommandException.usage(Message.of("cli.snapshot.noFolder", folder.toString()));
        }
        if (!Files.isWritable(Files.exists(file) ? file : folder)) {
            throw CommandException.usage(Message.of("source.file.denied", file.toString()));
        }
        return file;
    }
}
