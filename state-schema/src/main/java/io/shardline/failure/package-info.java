/**
 * The failures that call for different responses: fix the request, run again, or check the store.
 */
@API(status = API.Status.STABLE)
@NullMarked
package io.shardline.failure;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
