package dev.pcmconsole.services.http;

import java.math.BigInteger;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The servers that {@code NO_PROXY} names. No name is looked up, and an entry that cannot be read matches nothing. */
final class NoProxyList {
    private static final Pattern NETWORK = Pattern.compile("\\[?([0-9a-f.:]+)]?/(\\d{1,3})");
    private static final Pattern HOST_AND_PORT = Pattern.compile("(\\[.*]|[^:]*):(\\d{1,5})");

    private final List<String> entries;

    NoProxyList(String text) {
        entries = Arrays.stream(text.toLowerCase(Locale.ROOT).split("[,\\s]+"))
                .filter(entry -> !entry.isEmpty())
                .toList();
    }

    /** {@code host} is in lower case, and an IPv6 address has no brackets, as a parsed URL gives it. */
    boolean covers(String host, int port) {
        return entries.stream().anyMatch(entry -> matches(entry, host, port));
    }

    private static boolean matches(String entry, String host, int port) {
        Matcher network = NETWORK.matcher(entry);
        if (network.matches()) {
            return inNetwork(host, network.group(1), Integer.parseInt(network.group(2)));
        }
        Matcher withPort = HOST_AND_PORT.matcher(entry);
        return withPort.matches()
                ? Integer.parseInt(withPort.group(2)) == port && matchesHost(withPort.group(1), host)
                : matchesHost(entry, host);
    }

    private static boolean matchesHost(String entry, String host) {
        Optional<InetAddress> address = AddressGuard.literal(host);
        if (address.isPresent() && !entry.contains("*")) {
            return address.equals(AddressGuard.literal(entry.replaceAll("[\\[\\]]", "")));
        }
        String wildcards = Arrays.stream(entry.replaceFirst("^\\.", "*.")
                        .replaceFirst("\\.$", "")
                        .split("\\*+", -1))
                .map(Pattern::quote)
                .collect(Collectors.joining(".*"));
        String subdomains = address.isPresent() ? "" : "(.*\\.)?";
        return host.replaceFirst("\\.$", "").matches(subdomains + wildcards);
    }

    private static boolean inNetwork(String host, String network, int prefixBits) {
        byte[] address = bytes(host);
        byte[] base = bytes(network);
        int hostBits = base.length * Byte.SIZE - prefixBits;
        if (base.length == 0 || address.length != base.length || hostBits < 0) {
            return false;
        }
        return new BigInteger(1, address).shiftRight(hostBits).equals(new BigInteger(1, base).shiftRight(hostBits));
    }

    private static byte[] bytes(String host) {
        return AddressGuard.literal(host).map(InetAddress::getAddress).orElse(new byte[0]);
    }
}
