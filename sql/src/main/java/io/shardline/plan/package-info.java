/**
 * The pruning planner: from a snapshot and a condition to the files that may hold matching rows.
 */
@NullMarked
package io.shardline.plan;

import org.jspecify.annotations.NullMarked;
