/** Ingest and look-ups of Shardline and its peers, on the same data, heap and cores. */
@NullMarked
package io.shardline.benchmarks;

import org.jspecify.annotations.NullMarked;
