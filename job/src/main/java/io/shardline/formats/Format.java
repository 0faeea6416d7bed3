package io.shardline.formats;

/** The formats of input. */
public enum Format {
  /** One JSON object a line. */
  JSONL,
  /** Delimited text under a header. */
  CSV
}
