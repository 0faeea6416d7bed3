package io.shardline.row;

import io.shardline.layout.Lane;

/**
 * Rows on their way to one file.
 *
 * @param version of the definition that they were routed under
 * @param inputBytes their part of the input, which is what a shard's capacity measures
 */
public record Packet(Bin bin, long version, long inputBytes, Rows rows) {
  public Lane lane() {
    return bin.lane();
  }
}
