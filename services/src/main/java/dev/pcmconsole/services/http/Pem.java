package dev.pcmconsole.services.http;

import com.hierynomus.asn1.ASN1InputStream;
import com.hierynomus.asn1.ASN1OutputStream;
import com.hierynomus.asn1.encodingrules.der.DERDecoder;
import com.hierynomus.asn1.encodingrules.der.DEREncoder;
import com.hierynomus.asn1.types.constructed.ASN1Sequence;
import com.hierynomus.asn1.types.primitive.ASN1Integer;
import com.hierynomus.asn1.types.string.ASN1OctetString;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.services.source.SourceException;
import dev.pcmconsole.services.system.TextFiles;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import okhttp3.tls.Certificates;

/** Reads certificates, and private keys in the three forms that OpenSSL writes: PKCS #8, PKCS #1 and SEC 1. */
public final class Pem {
    private static final Pattern BLOCK =
            Pattern.compile("-----BEGIN ([A-Z ]+)-----(.*?)-----END \\1-----", Pattern.DOTALL);

    private static final Map<String, String> SIGNATURES =
            Map.of("RSA", "SHA256withRSA", "EC", "SHA256withECDSA", "EdDSA", "EdDSA");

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
                byte[] pkcs8 = label.equals("PRIVATE KEY") ? der(block) : asPkcs8(der(block), partner);
                PrivateKey key =
                        KeyFactory.getInstance(partner.getAlgorithm()).generatePrivate(new PKCS8EncodedKeySpec(pkcs8));
                if (!belongTogether(key, partner)) {
                    throw SourceException.error(Message.of("source.tls.otherKey", place));
                }
                return key;
            } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
                break;
            }
        }
        throw SourceException.error(Message.of("source.tls.noKey", place));
    }

    /** The JDK reads only PKCS #8, which is an older form together with the algorithm that the public key names. */
    private static byte[] asPkcs8(byte[] olderForm, PublicKey partner) throws IOException {
        ByteArrayOutputStream pkcs8 = new ByteArrayOutputStream();
        try (ASN1InputStream in = new ASN1InputStream(new DERDecoder(), partner.getEncoded());
                ASN1OutputStream out = new ASN1OutputStream(new DEREncoder(), pkcs8)) {
            ASN1Sequence publicKey = in.readObject();
            out.writeObject(
                    new ASN1Sequence(List.of(new ASN1Integer(0), publicKey.get(0), new ASN1OctetString(olderForm))));
        }
        return pkcs8.toByteArray();
    }

    /** With another certificate's key, the handshake would fail at the server and give no reason. */
    private static boolean belongTogether(PrivateKey key, PublicKey partner) throws GeneralSecurityException {
        String algorithm = SIGNATURES.get(partner.getAlgorithm());
        if (algorithm == null) {
            return true;
        }
        Signature signature = Signature.getInstance(algorithm);
        signature.initSign(key);
        signature.update(partner.getEncoded());
        byte[] signed = signature.sign();
        signature.initVerify(partner);
        signature.update(partner.getEncoded());
        return signature.verify(signed);
    }

    private static byte[] der(Matcher block) {
        return Base64.getMimeDecoder().decode(block.group(2));
    }

    public static String read(Path file) throws SourceException {
        try {
            return text(Files.readAllBytes(file), file.toString());
        } catch (IOException e) {
            throw SourceException.error(TextFiles.explain(file, e));
        }
    }

    /** A certificate in DER form, as Windows exports one, is given as PEM. */
    public static String text(byte[] bytes, String place) throws SourceException, IOException {
        // DER begins with a sequence and its long length, which no UTF-8 text does.
        boolean der = bytes.length > 1 && bytes[0] == 0x30 && (bytes[1] & 0xFC) == 0x80;
        try {
            return der ? certificatesAsPem(bytes) : TextFiles.decode(bytes);
        } catch (CertificateException e) {
            throw SourceException.error(Message.of("source.tls.binary", place));
        }
    }

    private static String certificatesAsPem(byte[] der) throws CertificateException {
        return CertificateFactory.getInstance("X.509").generateCertificates(new ByteArrayInputStream(der)).stream()
                .map(certificate -> Certificates.certificatePem((X509Certificate) certificate))
                .collect(Collectors.joining());
    }
}
