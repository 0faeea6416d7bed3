package io.shardline.metadata;

import io.shardline.layout.Lane;

/**
 * A Parquet file as its writer leaves it, not yet committed.
 *
 * @param path relative to the store
 * @param hashKeyed whether an explicit hash key placed any of its rows
 */
public record WrittenFile(
    String path, Lane lane, boolean hashKeyed, Integrity integrity, Contents contents) {}
