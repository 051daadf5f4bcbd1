package dev.pcmconsole.services.http;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.system.TextFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okio.Buffer;

/** Reads certificates, and private keys in the three forms that OpenSSL writes: PKCS #8, PKCS #1 and SEC 1. */
public final class Pem {
    private static final Pattern BLOCK =
            Pattern.compile("-----BEGIN ([A-Z ]+)-----(.*?)-----END \\1-----", Pattern.DOTALL);

    private Pem() {}

    /** {@code place} says in a failure where the text is from. */
    public static List<X509Certificate> certificates(String text, String place) throws SourceException {
        List<X509Certificate> found = new ArrayList<>();
        Matcher block = BLOCK.matcher(text);
        try {
            while (block.find()) {
                if (block.group(1).equals("CERTIFICATE")) {
                    Certificate certificate = CertificateFactory.getInstance("X.509")
                            .generateCertificate(new ByteArrayInputStream(der(block)));
                    found.add((X509Certificate) certificate);
                }
            }
        } catch (CertificateException | IllegalArgumentException e) {
            found.clear();
        }
        if (found.isEmpty()) {
            throw SourceException.error(Message.of("source.tls.noCertificate", place));
        }
        return found;
    }

    static PrivateKey privateKey(String text, String place, PublicKey partner) throws SourceException {
        Matcher block = BLOCK.matcher(text);
        while (block.find()) {
            String label = block.group(1);
            if (!label.endsWith("PRIVATE KEY")) {
                continue;
            }
            if (block.group().contains("ENCRYPTED")) {
                throw SourceException.error(Message.of("source.tls.encryptedKey", place));
            }
            try {
                byte[] pkcs8 = label.equals("PRIVATE KEY") ? der(block) : wrap(der(block), partner);
                return KeyFactory.getInstance(partner.getAlgorithm()).generatePrivate(new PKCS8EncodedKeySpec(pkcs8));
            } catch (GeneralSecurityException | IllegalArgumentException e) {
                break;
            }
        }
        throw SourceException.error(Message.of("source.tls.noKey", place));
    }

    /** PKCS #8 is a version, the algorithm and the older form. The certificate's own key begins with that algorithm. */
    private static byte[] wrap(byte[] olderForm, PublicKey partner) {
        byte[] publicInfo = partner.getEncoded();
        int algorithmAt = 2 + (publicInfo[1] < 0 ? publicInfo[1] & 0x7F : 0);
        Buffer content = new Buffer()
                .write(new byte[] {2, 1, 0})
                .write(publicInfo, algorithmAt, 2 + publicInfo[algorithmAt + 1])
                .write(tagged(0x04, olderForm));
        return tagged(0x30, content.readByteArray());
    }

    private static byte[] tagged(int tag, byte[] content) {
        Buffer element = new Buffer().writeByte(tag);
        if (content.length > 0xFF) {
            element.writeByte(0x82).writeShort(content.length);
        } else if (content.length > 0x7F) {
            element.writeByte(0x81).writeByte(content.length);
        } else {
            element.writeByte(content.length);
        }
        return element.write(content).readByteArray();
    }

    private static byte[] der(Matcher block) {
        return Base64.getMimeDecoder().decode(block.group(2));
    }

    public static String read(Path file) throws SourceException {
        try {
            return TextFiles.decode(Files.readAllBytes(file));
        } catch (IOException e) {
            throw SourceException.error(TextFiles.explain(file, e));
        }
    }
}
