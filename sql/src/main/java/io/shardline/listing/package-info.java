/**
 * What a store shows of itself, as rows: the same for the commands, the system tables and the HTTP
 * API.
 */
@NullMarked
package io.shardline.listing;

import org.jspecify.annotations.NullMarked;
