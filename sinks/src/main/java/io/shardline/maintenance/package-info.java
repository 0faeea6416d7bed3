/** Compaction, expiry and verification of a store. */
@NullMarked
package io.shardline.maintenance;

import org.jspecify.annotations.NullMarked;
