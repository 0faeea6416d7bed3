/** Decides which files are merged and which have expired. */
@NullMarked
package io.shardline.upkeep;

import org.jspecify.annotations.NullMarked;
