package dev.pcmconsole.services.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.SourceState;
import dev.pcmconsole.services.system.Threads;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes the questions of one ssh from {@link AskPassClient}. An answer is never in a file, an argument or a variable. */
final class AskPass implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(AskPass.class);
    private static final int QUESTION_MILLIS = 5000;

    /** ssh marks no question about a host key as one, so its words must tell. */
    private static final Pattern YES_OR_NO = Pattern.compile("\\(yes/no[^)]*\\)\\?\\s*$");

    private static final String SCRIPT = """
            #!/bin/sh
            exec "$PCM_CONSOLE_JAVA" -XX:TieredStopAtLevel=1 -Xmx16m -cp "$PCM_CONSOLE_CLASSES" %s "$1"
            """.formatted(AskPassClient.class.getName());

    private final String key = UUID.randomUUID().toString();
    private final Map<String, String> variables = new HashMap<>();
    private final ServerSocket listener;
    private @Nullable PrivateFolder script;
    private @Nullable Thread thread;
    private volatile boolean dismissed;

    AskPass(Map<String, String> environment) throws IOException {
        listener = new ServerSocket(0, 8, InetAddress.getLoopbackAddress());
        variables.put(AskPassClient.VARIABLE, listener.getLocalPort() + " " + key);
        try {
            variables.put("SSH_ASKPASS", OpenSsh.WINDOWS ? launcher() : writeScript(environment));
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    /** What ssh needs in its environment. */
    Map<String, String> variables() {
        return variables;
    }

    /** ssh would send an unanswered question's empty answer as a password, so {@code abort} must end it first. */
    void serve(String host, Prompts prompts, Runnable abort) {
        thread = Threads.named("ssh-prompts").newThread(() -> {
            while (!listener.isClosed()) {
                try (Socket client = listener.accept()) {
                    answer(client, host, prompts, abort);
                } catch (IOException e) {
                    LOG.debug("A question of ssh was not answered", e);
                }
            }
        });
        thread.start();
    }

    /** Whether the user left a question unanswered. */
    boolean dismissed() {
        return dismissed;
    }

    /** Also withdraws a question that is still open. */
    @Override
    public void close() throws IOException {
        Optional.ofNullable(script).ifPresent(PrivateFolder::delete);
        listener.close();
        Optional.ofNullable(thread).ifPresent(Thread::interrupt);
    }

    private void answer(Socket client, String host, Prompts prompts, Runnable abort) throws IOException {
        client.setSoTimeout(QUESTION_MILLIS);
        DataInputStream in = new DataInputStream(client.getInputStream());
        if (!MessageDigest.isEqual(in.readUTF().getBytes(UTF_8), key.getBytes(UTF_8))) {
            return;
        }
        String text = in.readUTF();
        boolean confirmation = in.readBoolean() || YES_OR_NO.matcher(text).find();
        Optional<String> answer = prompts.answer(new Prompts.Prompt(host, text.strip(), confirmation));
        if (answer.isPresent()) {
            new DataOutputStream(client.getOutputStream()).writeUTF(answer.get());
        } else {
            dismissed = true;
            abort.run();
        }
    }

    /** A batch file would let cmd.exe interpret the question, which the server writes. */
    private static String launcher() throws ShellException {
        return Optional.ofNullable(System.getProperty("jpackage.app-path"))
                .orElseThrow(() -> ShellException.notSent(SourceState.ERROR, Message.of("ssh.cannotAsk.windows")));
    }

    private String writeScript(Map<String, String> environment) throws IOException {
        script = PrivateFolder.holding("askpass", environment);
        Path file = script.file();
        Files.setPosixFilePermissions(Files.writeString(file, SCRIPT), PosixFilePermissions.fromString("r-x------"));
        if (!Files.isExecutable(file)) {
            throw ShellException.notSent(
                    SourceState.ERROR, Message.of("ssh.cannotAsk.noexec", String.valueOf(file.getParent())));
        }
        String classes = AskPassClient.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString();
        variables.put("PCM_CONSOLE_CLASSES", Path.of(URI.create(classes)).toString());
        variables.put(
                "PCM_CONSOLE_JAVA",
                Path.of(System.getProperty("java.home"), "bin", "java").toString());
        return file.toString();
    }
}
