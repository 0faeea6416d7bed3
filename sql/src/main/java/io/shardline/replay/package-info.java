/** A batch job that copies the rows of one snapshot into another store, JSON lines, or Kafka. */
@NullMarked
package io.shardline.replay;

import org.jspecify.annotations.NullMarked;
