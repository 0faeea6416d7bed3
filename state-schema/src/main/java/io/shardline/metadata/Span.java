package io.shardline.metadata;

import java.io.Serializable;

/** The numbers from a minimum to a maximum, both included. */
public record Span(long min, long max) implements Serializable {
  public static Span of(long value) {
    return new Span(value, value);
  }

  public boolean contains(long value) {
    return min <= value && value <= max;
  }

  public boolean overlaps(Span other) {
    return Math.max(min, other.min) <= Math.min(max, other.max);
  }

  public Span span(Span other) {
    return new Span(Math.min(min, other.min), Math.max(max, other.max));
  }
}
