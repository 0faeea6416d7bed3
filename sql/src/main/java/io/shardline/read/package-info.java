/**
 * Reading the rows of a plan without Flink: page pruning, row filters, and look-ups in time order.
 */
@NullMarked
package io.shardline.read;

import org.jspecify.annotations.NullMarked;
