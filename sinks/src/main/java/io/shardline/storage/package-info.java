/** The few operations that a store needs from the place where its files are. */
@NullMarked
package io.shardline.storage;

import org.jspecify.annotations.NullMarked;
