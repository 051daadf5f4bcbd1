package dev.pcmconsole.services.demo.slurm;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.services.demo.world.Job;
import dev.pcmconsole.services.demo.world.JobLog;
import dev.pcmconsole.services.demo.world.JobState;
import dev.pcmconsole.services.demo.world.SiteView;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A site's scratch file system, as a temporary folder. Only some jobs have their output in it: those lately submitted
 * or looked up, and a few others. The files grow whenever a client asks about jobs.
 */
public final class OutputFiles implements AutoCloseable {
    public static final String REMOTE = "/scratch";

    private static final Logger LOG = LoggerFactory.getLogger(OutputFiles.class);
    private static final int MAX_JOBS = 64;
    private static final int UNASKED_JOBS = 16;
    private static final int MAX_LINES_AT_ONCE = 400;
    private static final long MAX_FILE_BYTES = 2L << 20;

    private record Written(Path file, long lines) {}

    private final Path folder;
    /** Ordered by their last use, oldest first. */
    private final Set<Long> followed = new LinkedHashSet<>();

    private final Map<Long, Written> written = new HashMap<>();
    private boolean closed;

    public OutputFiles() throws IOException {
        folder = Files.createTempDirectory("pcm-console-demo-");
    }

    public Path folder() {
        return folder;
    }

    synchronized void follow(long jobId) {
        followed.remove(jobId);
        followed.add(jobId);
        if (followed.size() > MAX_JOBS) {
            followed.remove(followed.iterator().next());
        }
    }

    synchronized void update(SiteView site) {
        if (closed) {
            return;
        }
        followed.retainAll(site.jobs().stream().map(Job::id).collect(Collectors.toSet()));
        site.unfinished()
                .filter(job -> job.state() == JobState.RUNNING && !followed.contains(job.id()))
                .limit(Math.max(0, UNASKED_JOBS - followed.size()))
                .forEach(job -> followed.add(job.id()));
        written.entrySet().stream()
                .filter(entry -> !followed.contains(entry.getKey()))
                .forEach(entry -> delete(entry.getValue().file()));
        written.keySet().retainAll(followed);
        site.jobs().stream().filter(job -> followed.contains(job.id())).forEach(job -> append(job, site.time()));
    }

    @Override
    public synchronized void close() {
        closed = true;
        try (Stream<Path> files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder()).forEach(OutputFiles::delete);
        } catch (IOException e) {
            LOG.debug("Could not remove {}", folder, e);
        }
    }

    private void append(Job job, long now) {
        JobLog log = new JobLog(job, 0, now);
        Written before = written.get(job.id());
        long first = Math.max(before == null ? 0 : before.lines(), log.lines() - MAX_LINES_AT_ONCE);
        String path = job.outputPath();
        if (first >= log.lines() || !path.startsWith(REMOTE + "/")) {
            return;
        }
        try {
            // A submitter chooses the path, so it must not lead out of the folder.
            Path file = folder.resolve(path.substring(REMOTE.length() + 1)).normalize();
            if (file.startsWith(folder) && !file.equals(folder)) {
                Files.createDirectories(requireNonNull(file.getParent()));
                boolean afresh = before == null || file.toFile().length() > MAX_FILE_BYTES;
                Files.writeString(
                        file,
                        log.from(first),
                        StandardOpenOption.CREATE,
                        afresh ? StandardOpenOption.TRUNCATE_EXISTING : StandardOpenOption.APPEND);
                written.put(job.id(), new Written(file, log.lines()));
            }
        } catch (IOException | InvalidPathException e) {
            LOG.debug("Could not write the output of job {}", job.id(), e);
        }
    }

    private static void delete(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            LOG.debug("Could not remove {}", file, e);
        }
    }
}
