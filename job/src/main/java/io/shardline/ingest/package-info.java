/** An ingest run: the checks before it, the Flink job, and the cleaning up after a failure. */
@API(status = API.Status.INTERNAL)
@NullMarked
package io.shardline.ingest;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
