/**
 * Printing results as a table, JSON lines or CSV, so that stored text stays text wherever it is
 * opened.
 */
@NullMarked
package io.shardline.output;

import org.jspecify.annotations.NullMarked;
