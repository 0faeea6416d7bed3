/** Columns, the binary row, and the one builder that turns any record into it. */
@API(status = API.Status.INTERNAL)
@NullMarked
package io.shardline.row;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
