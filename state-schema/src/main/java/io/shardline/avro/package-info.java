/**
 * The Avro encoding of all that is stored or checkpointed. The generated classes never leave this
 * package.
 */
@NullMarked
package io.shardline.avro;

import org.jspecify.annotations.NullMarked;
