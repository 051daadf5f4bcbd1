package dev.pcmconsole.services.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;

/**
 * The program that ssh starts to ask a question. It passes the question to the console that started ssh, and prints the
 * answer. It may use only the JDK, since it runs with no library on its class path.
 */
public final class AskPassClient {
    /** Holds the console's port, a space, and a key that shows the question to come from the console's own ssh. */
    static final String VARIABLE = "PCM_CONSOLE_ASKPASS";

    private static final int LONGEST_PROMPT = 8000;

    private AskPassClient() {}

    /** Whether ssh has started this process. On Windows it starts the console's own launcher. */
    public static boolean isCalled() {
        return System.getenv(VARIABLE) != null;
    }

    public static void main(String[] arguments) {
        String kind = System.getenv().getOrDefault("SSH_ASKPASS_PROMPT", "");
        // "none" is a notice, such as to touch a security key, and waits for no answer.
        if (kind.equals("none")) {
            return;
        }
        String[] portAndKey = System.getenv(VARIABLE).split(" ", 2);
        String prompt = String.join(" ", arguments);
        try (Socket console = new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(portAndKey[0]))) {
            DataOutputStream out = new DataOutputStream(console.getOutputStream());
            out.writeUTF(portAndKey[1]);
            out.writeUTF(prompt.substring(0, Math.min(prompt.length(), LONGEST_PROMPT)));
            out.writeBoolean(kind.equals("confirm"));
            System.out.writeBytes((new DataInputStream(console.getInputStream()).readUTF() + "\n").getBytes(UTF_8));
            System.out.flush();
        } catch (IOException unanswered) {
            System.exit(1);
        }
    }
}
