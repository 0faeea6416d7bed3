/** Kafka topics as input: their marks, their gaps, and their messages as chunks. */
@NullMarked
package io.shardline.kafka;

import org.jspecify.annotations.NullMarked;
