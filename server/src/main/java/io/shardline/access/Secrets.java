package io.shardline.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Handles secrets so that timing reveals neither their content nor their length. */
final class Secrets {
  private Secrets() {}

  static boolean same(String given, String expected) {
    return MessageDigest.isEqual(
        fingerprint(given).getBytes(UTF_8), fingerprint(expected).getBytes(UTF_8));
  }

  /** Stands for a secret in a hash table. */
  static String fingerprint(String secret) {
    return sha256(secret.getBytes(UTF_8));
  }

  /** In lower-case hex. */
  static String sha256(byte[] bytes) {
    return hexDigest("SHA-256", bytes);
  }

  static String md5(byte[] bytes) {
    return hexDigest("MD5", bytes);
  }

  static byte[] hmac(String algorithm, byte[] key, String text) {
    try {
      Mac mac = Mac.getInstance(algorithm);
      mac.init(new SecretKeySpec(key, algorithm));
      return mac.doFinal(text.getBytes(UTF_8));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This JVM has no " + algorithm, e);
    }
  }

  private static String hexDigest(String algorithm, byte[] bytes) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance(algorithm).digest(bytes));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("This JVM has no " + algorithm, e);
    }
  }
}
