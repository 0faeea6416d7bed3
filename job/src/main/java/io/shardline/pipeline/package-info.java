/** The operators between the input and the writers, and the topology that joins them all. */
@NullMarked
package io.shardline.pipeline;

import org.jspecify.annotations.NullMarked;
