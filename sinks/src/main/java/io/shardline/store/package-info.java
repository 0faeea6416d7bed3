/** The commit log of a store, its snapshots, and its rejects. */
@NullMarked
package io.shardline.store;

import org.jspecify.annotations.NullMarked;
