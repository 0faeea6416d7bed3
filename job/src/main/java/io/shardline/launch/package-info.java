/** The arguments of an ingest, for the command line and for the jar that goes to a cluster. */
@NullMarked
package io.shardline.launch;

import org.jspecify.annotations.NullMarked;
