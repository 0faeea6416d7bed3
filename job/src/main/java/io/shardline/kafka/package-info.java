/**
 * Kafka topics as input: start offsets, gap detection, and messages as chunks; and a topic as a
 * replay's target.
 */
@API(status = API.Status.INTERNAL)
@NullMarked
package io.shardline.kafka;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
