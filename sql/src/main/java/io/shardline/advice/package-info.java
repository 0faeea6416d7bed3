/** Judges business keys by a sample of a store or of some input, in bounded memory. */
@NullMarked
package io.shardline.advice;

import org.jspecify.annotations.NullMarked;
