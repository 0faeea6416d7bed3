/**
 * What a store's log says: its definition, commits, file entries and snapshots, and when a commit
 * is valid.
 */
@NullMarked
package io.shardline.metadata;

import org.jspecify.annotations.NullMarked;
