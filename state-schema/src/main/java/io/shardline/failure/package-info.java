/**
 * The failures that call for different responses: fix the request, run again, or check the store.
 */
@NullMarked
package io.shardline.failure;

import org.jspecify.annotations.NullMarked;
