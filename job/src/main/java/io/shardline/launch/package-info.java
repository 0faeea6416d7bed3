/** The arguments of an ingest, for the command line and for the jar that goes to a cluster. */
@API(status = API.Status.INTERNAL)
@NullMarked
package io.shardline.launch;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
