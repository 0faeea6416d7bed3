/** What the sorts, merges, caches and scans of a process share: a memory budget, and threads. */
@API(status = API.Status.INTERNAL)
@NullMarked
package io.shardline.memory;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
