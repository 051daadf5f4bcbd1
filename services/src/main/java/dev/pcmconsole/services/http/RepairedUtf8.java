package dev.pcmconsole.services.http;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Passes UTF-8 on, with U+FFFD in place of each broken sequence and a space in place of a byte order mark. {@link SkippingParser}
 * needs bytes, and Jackson's reading of bytes fails the whole reply for one that is wrong.
 */
final class RepairedUtf8 extends InputStream {
    private static final VarHandle EIGHT_BYTES =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
    private static final long HIGH_BITS = 0x8080_8080_8080_8080L;
    private static final byte[] REPLACEMENT = {(byte) 0xEF, (byte) 0xBF, (byte) 0xBD};

    private final InputStream in;
    private final byte[] raw = new byte[8000];
    private int next;
    /** The bytes from {@code next} up to here are whole, valid sequences. */
    private int checked;

    private int end;
    private int replacementLeft;
    private boolean atStart = true;

    RepairedUtf8(InputStream in) {
        this.in = in;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        while (length > 0 && next == checked && replacementLeft == 0) {
            if (!advance()) {
                return -1;
            }
        }
        int count = Math.min(length, replacementLeft > 0 ? replacementLeft : checked - next);
        if (replacementLeft > 0) {
            System.arraycopy(REPLACEMENT, REPLACEMENT.length - replacementLeft, into, offset, count);
            replacementLeft -= count;
        } else {
            System.arraycopy(raw, next, into, offset, count);
            next += count;
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    /** Checks more bytes, or passes a broken sequence, or reads more. It waits only if it has nothing else to give. */
    private boolean advance() throws IOException {
        checked = endOfValid(next);
        if (checked > next) {
            if (atStart && raw[next] == (byte) 0xEF && raw[next + 1] == (byte) 0xBB && raw[next + 2] == (byte) 0xBF) {
                next += 2;
                raw[next] = ' ';
            }
            atStart = false;
            return true;
        }
        int broken = next == end ? 0 : validStart(next);
        if (next + broken == end && fill()) {
            return true;
        }
        if (next == end) {
            return false;
        }
        next += Math.max(1, broken);
        checked = next;
        replacementLeft = REPLACEMENT.length;
        return true;
    }

    private boolean fill() throws IOException {
        System.arraycopy(raw, next, raw, 0, end - next);
        end -= next;
        next = 0;
        checked = 0;
        int count = in.read(raw, end, raw.length - end);
        end += Math.max(0, count);
        return count >= 0;
    }

    private int endOfValid(int from) {
        int at = from;
        while (at < end) {
            if (at + Long.BYTES <= end && ((long) EIGHT_BYTES.get(raw, at) & HIGH_BITS) == 0) {
                at += Long.BYTES;
            } else if (raw[at] >= 0) {
                at++;
            } else if (lengthOf(raw[at]) > 0 && validStart(at) == lengthOf(raw[at])) {
                at += lengthOf(raw[at]);
            } else {
                break;
            }
        }
        return at;
    }

    /** How many bytes of the sequence that begins there are present and right. */
    private int validStart(int at) {
        int lead = raw[at] & 0xFF;
        int length = Math.min(lengthOf(raw[at]), end - at);
        // These ranges of the second byte rule out overlong forms, surrogates and what lies beyond Unicode.
        int least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
        int most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
        for (int i = 1; i < length; i++) {
            int part = raw[at + i] & 0xFF;
            if (i == 1 ? part < least || part > most : (part & 0xC0) != 0x80) {
                return i;
            }
        }
        return length;
    }

    /** Of a sequence with this first byte, which is not ASCII. Zero if none can begin so. */
    private static int lengthOf(byte first) {
        int lead = first & 0xFF;
        return lead < 0xC2 || lead > 0xF4 ? 0 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    }
}
