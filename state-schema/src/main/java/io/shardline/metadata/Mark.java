package io.shardline.metadata;

/**
 * How far an input has been taken.
 *
 * @param input the input's identity, which for a file comes from its content
 * @param position the first byte or offset that has not been taken
 * @param checksum of a file's content before that position
 */
public record Mark(String input, long position, long checksum) {}
