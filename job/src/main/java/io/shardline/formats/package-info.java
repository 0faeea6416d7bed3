/**
 * The input formats: telling them apart, cutting bytes into records, and parsing those into flat
 * fields.
 */
@NullMarked
package io.shardline.formats;

import org.jspecify.annotations.NullMarked;
