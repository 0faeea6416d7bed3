/**
 * The Flink SQL connector: a store as a table, with filters, projections and limits pushed down.
 */
@NullMarked
package io.shardline.connector;

import org.jspecify.annotations.NullMarked;
