package dev.pcmconsole.services.store;

import dev.pcmconsole.services.http.ReplyLimits;
import java.io.FilterInputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import javax.net.SocketFactory;

/**
 * Makes sockets that end a reply which is too slow or too long, since the driver's own limit is only on silence. It is public
 * because the driver makes it by name.
 */
public final class PostgresSockets extends SocketFactory {
    private static final String BYTES = "pcm.replyBytes";
    private static final String TIME = "pcm.replyTime";

    private final ReplyLimits limits;

    public PostgresSockets(Properties settings) {
        limits = new ReplyLimits(
                Long.parseLong(settings.getProperty(BYTES)), Duration.parse(settings.getProperty(TIME)));
    }

    static void demand(ReplyLimits limits, Properties settings) {
        settings.setProperty("socketFactory", PostgresSockets.class.getName());
        settings.setProperty(BYTES, Long.toString(limits.bytes()));
        settings.setProperty(TIME, limits.time().toString());
    }

    @Override
    public Socket createSocket() {
        return new Bounded();
    }

    @Override
    public Socket createSocket(String host, int port) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress local, int localPort) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(InetAddress host, int port) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) {
        throw new UnsupportedOperationException();
    }

    /** A reply is all that is read between two writes. */
    private final class Bounded extends Socket {
        private volatile long askedAt = System.nanoTime();
        private volatile long received;

        @Override
        public OutputStream getOutputStream() throws IOException {
            return new FilterOutputStream(super.getOutputStream()) {
                @Override
                public void write(byte[] bytes, int offset, int length) throws IOException {
                    out.write(bytes, offset, length);
                    askedAt = System.nanoTime();
                    received = 0;
                }
            };
        }

        @Override
        public InputStream getInputStream() throws IOException {
            return new FilterInputStream(super.getInputStream()) {
                @Override
                public int read(byte[] bytes, int offset, int length) throws IOException {
                    int count = in.read(bytes, offset, length);
                    check(received + Math.max(0, count));
                    return count;
                }
            };
        }

        /** A longer limit on silence, as during a migration, is obeyed. */
        private void check(long bytes) throws IOException {
            received = bytes;
            long millis = Math.max(limits.time().toMillis(), getSoTimeout());
            if (bytes > limits.bytes()) {
                throw new IOException("The reply is longer than " + limits.bytes() + " bytes");
            }
            if (System.nanoTime() - askedAt > TimeUnit.MILLISECONDS.toNanos(millis)) {
                throw new IOException("The reply has taken more than " + millis / 1000 + " s");
            }
        }
    }
}
