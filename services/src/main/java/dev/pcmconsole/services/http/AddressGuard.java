package dev.pcmconsole.services.http;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.source.SourceException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import okhttp3.Dns;
import okhttp3.HttpUrl;

/** Decides which addresses may be reached on the word of a participant, and not of the operator. */
public final class AddressGuard {
    private static final Pattern NUMERIC = Pattern.compile("(?i)((0x[0-9a-f]*|\\d+)\\.?){1,4}");
    private static final Pattern DOTTED_QUAD =
            Pattern.compile("((25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)(\\.(?!$)|$)){4}");

    private AddressGuard() {}

    /** The URL to follow: http or https, with no credentials, query or API path. It looks up no name. */
    public static HttpUrl followable(String reported) throws SourceException {
        String text = reported.strip();
        HttpUrl url = HttpUrl.parse(text.matches("[^/:@]+:\\d+(/.*)?") ? "http://" + text : text);
        if (url == null) {
            String shown = Masking.text(text).replaceFirst("^[^/]*@", Masking.MASK + "@");
            throw SourceException.error(Message.of("source.follow.notHttp", shown));
        }
        if (!permitsLiteral(url.host())) {
            throw SourceException.error(Message.of("source.follow.linkLocal", url.host()));
        }
        return url.newBuilder()
                .username("")
                .password("")
                .query(null)
                .fragment(null)
                .encodedPath(url.encodedPath().replaceFirst("/*(/api/v1(/query(_range)?)?/*)?$", "/"))
                .build();
    }

    /** Link-local addresses are where clouds serve a machine's own credentials. */
    public static boolean permits(InetAddress address) {
        return !address.isLinkLocalAddress() && !address.isMulticastAddress() && !address.isAnyLocalAddress();
    }

    /** The address that a host is, if it is one and not a name. It looks up no name. */
    static Optional<InetAddress> literal(String host) {
        boolean v6 = host.contains(":");
        if (!v6 && !DOTTED_QUAD.matcher(host).matches()) {
            return Optional.empty();
        }
        try {
            return Optional.of(InetAddress.getByName(v6 ? "[" + host + "]" : host));
        } catch (UnknownHostException malformed) {
            return Optional.empty();
        }
    }

    /** Looks a name up for a direct connection, and refuses it unless all of its addresses are permitted. */
    static Dns guarding(Dns resolver) {
        return host -> {
            List<InetAddress> resolved = resolver.lookup(host);
            if (!resolved.stream().allMatch(AddressGuard::permits)) {
                throw new Refusal();
            }
            return resolved;
        };
    }

    /**
     * A proxy looks names up by itself and does not tell the result. So a name is checked here first, and one that
     * this machine cannot resolve is refused.
     */
    static void checkBeforeProxy(String host, Dns resolver) throws SourceException {
        try {
            guarding(resolver).lookup(host);
        } catch (Refusal e) {
            throw SourceException.error(Message.of("source.follow.linkLocal", host));
        } catch (UnknownHostException e) {
            throw SourceException.unreachable(Message.of("source.follow.unchecked", host));
        }
    }

    /** A name passes here, and its addresses are checked when it is looked up. */
    private static boolean permitsLiteral(String host) {
        // Resolvers disagree on shorthand, octal and hexadecimal forms, so only the plain one is taken.
        boolean name = !host.contains(":") && !NUMERIC.matcher(host).matches();
        return name || literal(host).filter(AddressGuard::permits).isPresent();
    }

    /** A name whose addresses are not permitted. */
    static final class Refusal extends UnknownHostException {
        private static final long serialVersionUID = 1;
    }
}
