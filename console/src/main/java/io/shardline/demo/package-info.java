/** Made-up trace logs, for the demo and the benchmarks. */
@NullMarked
package io.shardline.demo;

import org.jspecify.annotations.NullMarked;
