package io.shardline.flink;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;

/** How values of one type cross Flink's network. The values never change once they are emitted. */
public interface Wire<T> extends Serializable {
  void write(T value, DataOutput out) throws IOException;

  T read(DataInput in) throws IOException;

  static void writeBytes(byte[] bytes, DataOutput out) throws IOException {
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  static byte[] readBytes(DataInput in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return bytes;
  }
}
