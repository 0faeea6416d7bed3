package io.shardline.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.shardline.failure.RefusedException;
import io.shardline.storage.IoFailures;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** A server's certificate chain and private key. */
public final class TlsIdentity {
  private static final int MOST_FILE_BYTES = 1 << 20;
  private static final Pattern BLOCK =
      Pattern.compile("(?s)-----BEGIN ([A-Z0-9 ]+)-----(.*?)-----END \\1-----");
  private static final String PKCS8 = "PRIVATE KEY";

  private final SSLContext context;

  private TlsIdentity(SSLContext context) {
    this.context = context;
  }

  /** Reads PEM files, which may be one and the same. The server's own certificate is the first. */
  public static TlsIdentity read(Path certificateFile, Path keyFile) {
    List<Certificate> chain = chainIn(certificateFile);
    PrivateKey key = keyIn(keyFile, chain.get(0).getPublicKey(), certificateFile);
    try {
      char[] password = new char[0];
      KeyStore store = KeyStore.getInstance("PKCS12");
      store.load(null, password);
      store.setKeyEntry("server", key, password, chain.toArray(Certificate[]::new));
      KeyManagerFactory keys =
          KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
      keys.init(store, password);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(keys.getKeyManagers(), null, null);
      return new TlsIdentity(context);
    } catch (GeneralSecurityException | IOException e) {
      throw new RefusedException(
          "The certificates in "
              + certificateFile
              + " are no chain; put the server's first, and each issuer after what it signed.",
          e);
    }
  }

  SSLContext context() {
    return context;
  }

  private static List<Certificate> chainIn(Path file) {
    List<Certificate> chain = new ArrayList<>();
    for (MatchResult block : blocksIn(file)) {
      if (block.group(1).equals("CERTIFICATE")) {
        try {
          chain.add(
              CertificateFactory.getInstance("X.509")
                  .generateCertificate(new ByteArrayInputStream(bytesOf(block))));
        } catch (CertificateException | IllegalArgumentException e) {
          throw new RefusedException("A certificate in " + file + " is damaged.", e);
        }
      }
    }
    if (chain.isEmpty()) {
      throw new RefusedException(
          file + " has no certificate in PEM form, which begins with -----BEGIN CERTIFICATE-----.");
    }
    return chain;
  }

  private static PrivateKey keyIn(Path file, PublicKey certified, Path certificateFile) {
    MatchResult block =
        blocksIn(file).stream()
            .filter(each -> each.group(1).endsWith(PKCS8))
            .findFirst()
            .orElseThrow(
                () ->
                    new RefusedException(
                        file
                            + " has no private key in PEM form, which begins with a line such as"
                            + " -----BEGIN PRIVATE KEY-----."));
    if (block.group(1).startsWith("ENCRYPTED") || block.group(2).contains(",ENCRYPTED")) {
      throw new RefusedException(
          "The key in " + file + " has a passphrase; write it without one, with openssl pkey.");
    }
    String signature =
        switch (certified.getAlgorithm()) {
          case "RSA" -> "SHA256withRSA";
          case "EC" -> "SHA256withECDSA";
          case "EdDSA", "Ed25519", "Ed448" -> "EdDSA";
          default ->
              throw new RefusedException(
                  "The certificate in "
                      + certificateFile
                      + " is for a key of the kind "
                      + certified.getAlgorithm()
                      + "; use RSA, EC or Ed25519.");
        };
    String mismatch =
        "The key in "
            + file
            + " is damaged, or is not that of the first certificate in "
            + certificateFile
            + ".";
    try {
      byte[] encoded =
          block.group(1).equals(PKCS8) ? bytesOf(block) : Pkcs8.wrap(bytesOf(block), certified);
      PrivateKey key =
          KeyFactory.getInstance(certified.getAlgorithm())
              .generatePrivate(new PKCS8EncodedKeySpec(encoded));
      if (!arePair(key, certified, Signature.getInstance(signature))) {
        throw new RefusedException(mismatch);
      }
      return key;
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw new RefusedException(mismatch, e);
    }
  }

  private static boolean arePair(PrivateKey key, PublicKey certified, Signature signature)
      throws GeneralSecurityException {
    signature.initSign(key);
    signature.update(certified.getEncoded());
    byte[] signed = signature.sign();
    signature.initVerify(certified);
    signature.update(certified.getEncoded());
    return signature.verify(signed);
  }

  private static List<MatchResult> blocksIn(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return BLOCK
          .matcher(new String(in.readNBytes(MOST_FILE_BYTES), ISO_8859_1))
          .results()
          .toList();
    } catch (IOException e) {
      throw IoFailures.unreadableOption(file, e);
    }
  }

  private static byte[] bytesOf(MatchResult block) {
    return Base64.getMimeDecoder().decode(block.group(2));
  }
}
