/** The operators between the input and the writers, and the topology that joins them all. */
@API(status = API.Status.INTERNAL)
@NullMarked
package io.shardline.pipeline;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
