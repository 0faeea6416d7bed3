/** The Flink operators that write and commit a store's files, and what jobs and scans share. */
@NullMarked
package io.shardline.flink;

import org.jspecify.annotations.NullMarked;
