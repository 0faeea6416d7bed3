package io.shardline.metadata;

import io.shardline.row.Text;

/**
 * Input that was no record.
 *
 * @param position the line of a file on which it starts
 * @param text its bytes as they were, which need not be valid UTF-8
 */
public record Reject(String source, long position, String reason, Text text) {}
