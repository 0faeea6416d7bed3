/**
 * A bounded ingest run: the checks before it, the Flink job, and the cleaning up after a failure.
 */
@NullMarked
package io.shardline.ingest;

import org.jspecify.annotations.NullMarked;
