/**
 * Advice before a change: judges business keys by a sample, in bounded memory, and tells whether a
 * store is being written.
 */
@API(status = API.Status.INTERNAL)
@NullMarked
package io.shardline.advice;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
