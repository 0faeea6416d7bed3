package io.shardline.metadata;

import io.shardline.row.Text;

/** The least and the greatest text of one key field in a file, both cut to their first bytes. */
public record KeyBounds(Text min, Text max) {
  private static final int PREFIX_BYTES = 64;

  public static KeyBounds between(Text min, Text max) {
    return new KeyBounds(min.prefix(PREFIX_BYTES), max.prefix(PREFIX_BYTES));
  }

  public boolean mayContain(Text value) {
    return min.compareTo(value) <= 0 && value.prefix(PREFIX_BYTES).compareTo(max) <= 0;
  }
}
