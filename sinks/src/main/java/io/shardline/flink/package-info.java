/** The Flink operators that write and commit a store's files, and what jobs and scans share. */
@API(status = API.Status.INTERNAL)
@NullMarked
package io.shardline.flink;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
