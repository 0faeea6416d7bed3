package io.shardline.row;

import io.shardline.layout.Lane;

/**
 * Rows on their way to one lane.
 *
 * @param hashKeyed whether an explicit hash key placed any of them
 */
public record Packet(Lane lane, boolean hashKeyed, Rows rows) {}
