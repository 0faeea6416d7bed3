package io.shardline.kafka;

import io.shardline.formats.Decoding;
import io.shardline.inputs.Chunk;
import io.shardline.inputs.Piece;
import java.util.Map;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.connector.base.DeliveryGuarantee;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchema;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.Collector;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** Writes each record of a stream of chunks to a topic as one message, at least once. */
public final class TopicOutput {
  private final Topic topic;

  /** Asks the brokers, and refuses a topic that is not there. */
  public TopicOutput(String url, Map<String, String> properties) {
    this.topic = Topic.parse(url, properties, Decoding.DEFAULTS);
    try (TopicProbe probe = new TopicProbe(topic)) {
      probe.describe();
    }
  }

  public void write(DataStream<Piece> chunks) {
    KafkaSink<byte[]> sink =
        KafkaSink.<byte[]>builder()
            .setKafkaProducerConfig(topic.producerProperties())
            .setDeliveryGuarantee(DeliveryGuarantee.AT_LEAST_ONCE)
            .setRecordSerializer(new ToTopic(topic))
            .build();
    chunks
        .flatMap(TopicOutput::split, PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO)
        .name("messages")
        .sinkTo(sink)
        .name("write " + topic.name());
  }

  @Override
  public String toString() {
    return topic.toString();
  }

  private static void split(Piece piece, Collector<byte[]> out) {
    Chunk chunk = (Chunk) piece;
    chunk
        .frames()
        .forEach(frame -> out.collect(frame.textIn(chunk.bytes().array()).copy().array()));
  }

  private record ToTopic(Topic topic) implements KafkaRecordSerializationSchema<byte[]> {
    @Override
    public ProducerRecord<byte[], byte[]> serialize(
        byte[] message, KafkaSinkContext context, @Nullable Long timestamp) {
      return new ProducerRecord<>(topic.name(), message);
    }
  }
}
