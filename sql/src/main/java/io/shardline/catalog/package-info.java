/**
 * Stores as a Flink catalog: their DDL, their system tables, and the procedures that change them.
 */
@NullMarked
package io.shardline.catalog;

import org.jspecify.annotations.NullMarked;
