/** A batch job that copies the rows of one snapshot into another store, JSON lines, or Kafka. */
@API(status = API.Status.INTERNAL)
@NullMarked
package io.shardline.replay;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
