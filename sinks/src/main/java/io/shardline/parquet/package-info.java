/** Writing and reading the sorted Parquet files of a shard, without Hadoop. */
@NullMarked
package io.shardline.parquet;

import org.jspecify.annotations.NullMarked;
