package dev.weft.cluster.config;

import static java.util.Objects.requireNonNull;

import dev.weft.runtime.Reasons;
import dev.weft.runtime.ScriptError;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.StringWriter;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Instant;
import java.util.Date;
import java.util.Set;
import java.util.function.Consumer;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemReader;
import org.bouncycastle.util.io.pem.PemWriter;

/**
 * The one key that all of a cluster's nodes and drivers hold, with its certificate. Each side trusts that certificate
 * alone, so host names play no part.
 *
 * @param origin for messages
 */
public record Credential(SSLContext tls, String origin) {
    static final String PROTOCOL = "TLSv1.3";

    private static final int MOST_BYTES = 1 << 16;
    private static final Set<PosixFilePermission> OWNER =
            Set.of(PosixFilePermission.OWNER_READ, PosixFilePermission.OWNER_WRITE, PosixFilePermission.OWNER_EXECUTE);

    /** For nodes that only this JVM is to reach. */
    public static Credential throwAway() {
        return parse(generate(), "of this run");
    }

    /** Creates the file if there is none. */
    public static Credential at(Path file, Consumer<String> log) {
        try {
            if (!Files.exists(file) && create(file)) {
                log.accept("Created the cluster's credential, " + file
                        + ". Copy it to each machine that is to take part.");
            }
            PosixFileAttributeView posix = Files.getFileAttributeView(file, PosixFileAttributeView.class);
            if (posix != null && !OWNER.containsAll(posix.readAttributes().permissions())) {
                throw new ScriptError(
                        "other users can reach the credential " + file
                                + ", which lets its holder run code on the nodes",
                        "make it private, with chmod 600 " + file);
            }
            try (InputStream in = Files.newInputStream(file)) {
                return parse(new String(in.readNBytes(MOST_BYTES), StandardCharsets.US_ASCII), file.toString());
            }
        } catch (IOException e) {
            throw new ScriptError(
                    "cannot use the credential " + file + ": " + Reasons.of(e),
                    "check its folder, or name another file with --credential");
        }
    }

    /** Returns false if another process was first. A temporary file is private, and a link never replaces a file. */
    private static boolean create(Path file) throws IOException {
        Path folder = Files.createDirectories(requireNonNull(file.getParent()));
        Path draft = Files.createTempFile(folder, ".credential", null);
        try {
            Files.createLink(file, Files.writeString(draft, generate()));
            return true;
        } catch (FileAlreadyExistsException e) {
            return false;
        } finally {
            Files.delete(draft);
        }
    }

    private static String generate() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(new ECGenParameterSpec("secp256r1"));
            KeyPair keys = generator.generateKeyPair();
            X500Name name = new X500Name("CN=Weft cluster");
            // Valid at any time, so that neither a wrong clock nor the years stop a cluster.
            byte[] certificate = new JcaX509v3CertificateBuilder(
                            name,
                            BigInteger.ONE,
                            Date.from(Instant.EPOCH),
                            Date.from(Instant.parse("9999-12-31T23:59:59Z")),
                            name,
                            keys.getPublic())
                    .build(new JcaContentSignerBuilder("SHA256withECDSA").build(keys.getPrivate()))
                    .getEncoded();
            StringWriter text = new StringWriter();
            try (PemWriter pem = new PemWriter(text)) {
                pem.writeObject(new PemObject("PRIVATE KEY", keys.getPrivate().getEncoded()));
                pem.writeObject(new PemObject("CERTIFICATE", certificate));
            }
            return text.toString();
        } catch (GeneralSecurityException | OperatorCreationException | IOException e) {
            throw new IllegalStateException("this JVM cannot make an elliptic-curve certificate", e);
        }
    }

    private static Credential parse(String text, String origin) {
        try (PemReader pem = new PemReader(new StringReader(text))) {
            PemObject keyPart = pem.readPemObject();
            PemObject certificatePart = pem.readPemObject();
            if (keyPart == null || certificatePart == null) {
                throw new IOException("it does not hold a key and a certificate");
            }
            PrivateKey key =
                    KeyFactory.getInstance("EC").generatePrivate(new PKCS8EncodedKeySpec(keyPart.getContent()));
            Certificate certificate = CertificateFactory.getInstance("X.509")
                    .generateCertificate(new ByteArrayInputStream(certificatePart.getContent()));
            return new Credential(context(key, certificate), origin);
        } catch (GeneralSecurityException | IOException | IllegalStateException e) {
            throw new ScriptError(
                    "the credential " + origin + " is damaged: " + e.getMessage(),
                    "copy it again from a machine of the cluster, or delete it to start a new cluster");
        }
    }

    private static SSLContext context(PrivateKey key, Certificate certificate)
            throws GeneralSecurityException, IOException {
        // The store never leaves memory, and PKCS #12 would spend a tenth of a second on its password.
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        store.setKeyEntry("own", key, new char[0], new Certificate[] {certificate});
        KeyManagerFactory own = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        own.init(store, new char[0]);
        TrustManagerFactory trusted = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trusted.init(store);
        SSLContext context = SSLContext.getInstance(PROTOCOL);
        context.init(own.getKeyManagers(), trusted.getTrustManagers(), null);
        return context;
    }
}
