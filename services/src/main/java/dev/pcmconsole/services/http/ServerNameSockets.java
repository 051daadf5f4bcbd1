package dev.pcmconsole.services.http;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;

/** Sends a given name in the TLS handshake (SNI). A gateway in front of several clusters picks one by that name. */
final class ServerNameSockets extends SSLSocketFactory {
    private final SSLSocketFactory sockets;
    private final String name;

    ServerNameSockets(SSLSocketFactory sockets, String name) {
        this.sockets = sockets;
        this.name = name.replaceFirst("\\.$", "");
    }

    /** OkHttp connects first, and so uses only this method. */
    @Override
    public Socket createSocket(Socket connected, String host, int port, boolean autoClose) throws IOException {
        SSLSocket socket = (SSLSocket) sockets.createSocket(connected, name, port, autoClose);
        // The JDK sends a name by itself only if it has a dot, but kubectl also sends one such as "kubernetes".
        if (name.matches("[a-zA-Z]([a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?")) {
            SSLParameters parameters = socket.getSSLParameters();
            parameters.setServerNames(List.of(new SNIHostName(name)));
            socket.setSSLParameters(parameters);
        }
        return socket;
    }

    @Override
    public String[] getDefaultCipherSuites() {
        return sockets.getDefaultCipherSuites();
    }

    @Override
    public String[] getSupportedCipherSuites() {
        return sockets.getSupportedCipherSuites();
    }

    @Override
    public Socket createSocket(String host, int port) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress localHost, int localPort) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(InetAddress host, int port) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress localHost, int localPort) {
        throw new UnsupportedOperationException();
    }
}
