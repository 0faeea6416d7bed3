package io.shardline.row;

import io.shardline.layout.HashKey;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;

/**
 * The texts of a row's key fields. A missing or null value is the empty text. Keys sort field by
 * field.
 */
public record BusinessKey(List<Text> fields) implements Comparable<BusinessKey> {
  /** A digest for {@link #hash}, to use again and again on one thread. */
  public static MessageDigest newDigest() {
    try {
      return MessageDigest.getInstance("MD5");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("This JVM has no MD5", e);
    }
  }

  /** The MD5 of the texts, with a zero byte between them. */
  public HashKey hash(MessageDigest md5) {
    for (int i = 0; i < fields.size(); i++) {
      if (i > 0) {
        md5.update((byte) 0);
      }
      Text field = fields.get(i);
      md5.update(field.array(), field.offset(), field.length());
    }
    return HashKey.of(md5.digest(), 0);
  }

  @Override
  public int compareTo(BusinessKey other) {
    for (int i = 0; i < fields.size(); i++) {
      int order = fields.get(i).compareTo(other.fields.get(i));
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }
}
