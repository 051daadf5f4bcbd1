package dev.pcmconsole.services.faults;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** Gives the real server's port, or for a fault that needs the protocol, one of its own that answers a log-in wrongly. */
final class PostgresGate extends Gate {
    private static final Map<Fault, String> REFUSALS = Map.of(
            Fault.NEW_TOKEN, "C28P01\0Mpassword authentication failed",
            Fault.TOO_MANY_REQUESTS, "C53300\0Msorry, too many clients already",
            Fault.RESTART, "C57P03\0Mthe database system is starting up");

    private final ServerSocket wrong = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final int real;

    PostgresGate(int real) throws IOException {
        this.real = real;
        new Thread(() -> {
                    while (!wrong.isClosed()) {
                        try (Socket client = wrong.accept()) {
                            answer(
                                    new DataInputStream(client.getInputStream()),
                                    new DataOutputStream(client.getOutputStream()));
                        } catch (IOException ended) {
                            // The client has had enough, or the gate is closed.
                        }
                    }
                })
                .start();
    }

    boolean answersItself() {
        return fault == Fault.ENDLESS_BODY || REFUSALS.containsKey(fault);
    }

    @Override
    int port() {
        return answersItself() ? wrong.getLocalPort() : real;
    }

    @Override
    void close() {
        try {
            wrong.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void answer(DataInputStream in, DataOutputStream out) throws IOException {
        in.skipNBytes(in.readInt() - Integer.BYTES);
        if (fault != Fault.ENDLESS_BODY) {
            send(out, 'E', "SFATAL\0" + REFUSALS.get(fault) + "\0\0");
            return;
        }
        // The log-in succeeds, and notices follow without end.
        send(out, 'R', "\0\0\0\0");
        while (fault == Fault.ENDLESS_BODY) {
            send(out, 'N', "SNOTICE\0M" + "x".repeat(20_000) + "\0\0");
        }
    }

    private static void send(DataOutputStream out, char type, String body) throws IOException {
        out.writeByte(type);
        out.writeInt(Integer.BYTES + body.length());
        out.write(body.getBytes(StandardCharsets.US_ASCII));
    }
}
