/** Made-up trace logs, for the demo and the benchmarks. */
@API(status = API.Status.INTERNAL)
@NullMarked
package io.shardline.demo;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
