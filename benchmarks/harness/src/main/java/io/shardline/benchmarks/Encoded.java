package io.shardline.benchmarks;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import com.google.protobuf.UnknownFieldSet.Field;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;

/** Fields of a message, in protobuf and in its JSON. The JSON is without its braces. */
record Encoded(ByteString protobuf, String json) {
  /** As the Collector writes it to a file: the length, and then the message. */
  void writeProtobufTo(DataOutputStream file) throws IOException {
    file.writeInt(protobuf.size());
    protobuf.writeTo(file);
  }

  static Encoded text(int number, String name, String value) {
    return field(number, delimited(ByteString.copyFromUtf8(value)), name, quoted(value));
  }

  static Encoded id(int number, String name, byte[] id) {
    return field(
        number, delimited(ByteString.copyFrom(id)), name, quoted(HexFormat.of().formatHex(id)));
  }

  static Encoded varint(int number, String name, int value) {
    return field(number, Field.newBuilder().addVarint(value), name, Integer.toString(value));
  }

  static Encoded int64(int number, String name, long value) {
    return field(number, Field.newBuilder().addVarint(value), name, quoted(value));
  }

  static Encoded time(int number, String name, long nanos) {
    return field(number, Field.newBuilder().addFixed64(nanos), name, quoted(nanos));
  }

  static Encoded message(int number, String name, Encoded fields) {
    return field(number, delimited(fields.protobuf()), name, "{" + fields.json() + "}");
  }

  static Encoded list(int number, String name, List<Encoded> elements) {
    Field.Builder values = Field.newBuilder();
    elements.forEach(element -> values.addLengthDelimited(element.protobuf()));
    return field(
        number,
        values,
        name,
        elements.stream().map(Encoded::json).collect(Collectors.joining("},{", "[{", "}]")));
  }

  static Encoded join(Encoded... fields) {
    List<Encoded> all = List.of(fields);
    return new Encoded(
        ByteString.copyFrom(all.stream().map(Encoded::protobuf).toList()),
        all.stream().map(Encoded::json).collect(Collectors.joining(",")));
  }

  private static Encoded field(int number, Field.Builder value, String name, String json) {
    return new Encoded(
        UnknownFieldSet.newBuilder().addField(number, value.build()).build().toByteString(),
        quoted(name) + ":" + json);
  }

  private static Field.Builder delimited(ByteString bytes) {
    return Field.newBuilder().addLengthDelimited(bytes);
  }

  private static String quoted(Object value) {
    return "\"" + value + "\"";
  }
}
