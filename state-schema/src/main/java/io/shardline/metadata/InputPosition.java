package io.shardline.metadata;

/**
 * A file to ingest, and where to go on in it.
 *
 * @param source its name in rows and rejects
 * @param from a mark with an empty input is not recorded: that input is always new
 */
public record InputPosition(String path, String source, Mark from) {}
