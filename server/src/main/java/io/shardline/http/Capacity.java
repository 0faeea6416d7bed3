package io.shardline.http;

import java.time.Duration;

/**
 * What all of a server's requests may hold together.
 *
 * @param heads the heap that HTTP/1 connections use to parse long heads
 * @param transit the heap for whole heads, for small bodies and for buffers
 * @param spools the temporary files for large bodies, in both directions
 * @param uploads the heap for uploads that have arrived whole, until they are answered
 */
record Capacity(ByteBudget heads, ByteBudget transit, ByteBudget spools, ByteBudget uploads) {
  private static final long SPOOL_BYTES = 1L << 30;

  /** The least wait before an eviction, or a burst would evict faster than memory is freed. */
  private static final Duration PATIENCE = Duration.ofSeconds(1);

  /** One upload needs twice its size while it is decompressed. */
  private static final long LEAST_UPLOAD_BYTES = 2L * Upload.MOST_BYTES + (1 << 20);

  static Capacity ofHeap(long heap) {
    return of(heap / 16, SPOOL_BYTES, Math.max(heap / 8, LEAST_UPLOAD_BYTES));
  }

  static Capacity of(long transit, long spools, long uploads) {
    return new Capacity(
        new ByteBudget(
            transit, PATIENCE, "The server has too many long heads in flight; try again."),
        new ByteBudget(
            transit, Duration.ZERO, "The server has too many requests in flight; try again."),
        new ByteBudget(
            spools,
            PATIENCE,
            "The server has too many large requests and answers in flight; try again."),
        new ByteBudget(
            uploads, Duration.ZERO, "The server's memory for uploads is full; try again."));
  }
}
