/** Decides which files are merged and which have expired. */
@API(status = API.Status.INTERNAL)
@NullMarked
package io.shardline.upkeep;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
