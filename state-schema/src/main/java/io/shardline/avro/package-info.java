/**
 * The Avro encoding of all that is stored or checkpointed. The generated classes never leave this
 * package.
 */
@API(status = API.Status.INTERNAL)
@NullMarked
package io.shardline.avro;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
