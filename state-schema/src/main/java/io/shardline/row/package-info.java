/** Columns, the binary row, and the one builder that turns any record into it. */
@NullMarked
package io.shardline.row;

import org.jspecify.annotations.NullMarked;
