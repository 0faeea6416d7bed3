/**
 * Stores as a Flink catalog: their DDL, their system tables, and the procedures that change them.
 */
@API(status = API.Status.INTERNAL)
@NullMarked
package io.shardline.catalog;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
