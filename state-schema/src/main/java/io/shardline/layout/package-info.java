/** The MD5 space, its shards and groups, and the choice of a shard for a row. */
@API(status = API.Status.INTERNAL)
@NullMarked
package io.shardline.layout;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
