package io.shardline.cli;

import io.shardline.failure.RefusedException;

/** A field and a value, split at the first {@code =}. */
record Pair(String field, String value) {
  /** Not a converter: picocli would drop its message, and call the argument unmatched. */
  static Pair parse(String text) {
    int equals = text.indexOf('=');
    if (equals < 1) {
      throw new RefusedException(
          "'" + text + "' is not FIELD=VALUE; name the field and its value, as in trace_id=42.");
    }
    return new Pair(text.substring(0, equals), text.substring(equals + 1));
  }
}
