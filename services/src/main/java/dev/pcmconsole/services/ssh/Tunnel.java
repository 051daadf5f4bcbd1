package dev.pcmconsole.services.ssh;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import javax.net.SocketFactory;

/** Makes sockets that connect from the far end of a connection's log-in, where their names are also looked up. */
public final class Tunnel extends SocketFactory {
    private final Shell shell;

    Tunnel(Shell shell) {
        this.shell = shell;
    }

    /** Logs in, unless that is done. Blocks. */
    public void open() throws ShellException {
        shell.connect();
    }

    /** After a call has failed: the log-in must answer before it carries another connection. No I/O. */
    public void doubt() {
        shell.channel().doubt();
    }

    /** Connects to a server, and hangs up. Blocks. */
    public void reach(String host, int port) throws IOException {
        shell.forward(host, port).close();
    }

    @Override
    public Socket createSocket() {
        return new TunnelSocket(shell);
    }

    @Override
    public Socket createSocket(String host, int port) throws IOException {
        Socket socket = createSocket();
        socket.connect(InetSocketAddress.createUnresolved(host, port));
        return socket;
    }

    @Override
    public Socket createSocket(InetAddress host, int port) throws IOException {
        return createSocket(new InetSocketAddress(host, port).getHostString(), port);
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress local, int localPort) throws IOException {
        return createSocket(host, port);
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) throws IOException {
        return createSocket(host, port);
    }
}
