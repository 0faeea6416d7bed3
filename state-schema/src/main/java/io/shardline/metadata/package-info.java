/**
 * What a store's log says: its definition, commits, file entries and snapshots, and when a commit
 * is valid.
 */
@API(status = API.Status.INTERNAL)
@NullMarked
package io.shardline.metadata;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
