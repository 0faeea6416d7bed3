/** The MD5 space, its shards and groups, and the choice of a shard for a row. */
@NullMarked
package io.shardline.layout;

import org.jspecify.annotations.NullMarked;
