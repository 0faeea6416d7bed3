package io.shardline.metadata;

/** A file of rejects, by its path in the store. */
public record RejectFile(String path, long rejects) {}
