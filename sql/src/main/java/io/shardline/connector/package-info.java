/**
 * The Flink SQL connector: a store as a table, with filters, projections and limits pushed down.
 */
@API(status = API.Status.INTERNAL)
@NullMarked
package io.shardline.connector;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
