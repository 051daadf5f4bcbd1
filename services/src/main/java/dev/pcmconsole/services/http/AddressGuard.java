package dev.pcmconsole.services.http;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.secret.Masking;
import dev.pcmconsole.services.source.SourceException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/** Decides which addresses may be reached on the word of a participant, and not of the operator. */
public final class AddressGuard {
    private static final Pattern LITERAL = Pattern.compile("\\d{1,3}(\\.\\d{1,3}){3}|.*:.*");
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

    /** A name passes here, and its addresses are checked when it is looked up. */
    private static boolean permitsLiteral(String host) {
        // Resolvers disagree on shorthand, octal and hexadecimal forms, so only the plain one is taken.
        if (NUMERIC.matcher(host).matches() && !DOTTED_QUAD.matcher(host).matches()) {
            return false;
        }
        try {
            return !LITERAL.matcher(host).matches() || permits(InetAddress.getByName(host));
        } catch (UnknownHostException malformed) {
            return false;
        }
    }

    /** A name whose addresses are not permitted. */
    static final class Refusal extends UnknownHostException {
        private static final long serialVersionUID = 1;
    }

    static List<InetAddress> filter(List<InetAddress> resolved) throws Refusal {
        if (!resolved.stream().allMatch(AddressGuard::permits)) {
            throw new Refusal();
        }
        return resolved;
    }
}
