package io.shardline.flink;

import java.io.IOException;
import org.apache.flink.api.common.serialization.SerializerConfig;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/**
 * The Flink type of a stream of immutable values, without Kryo. State holds Avro instead, never
 * these.
 */
public final class WireType<T> extends TypeInformation<T> {
  private static final long serialVersionUID = 1L;

  private final Class<T> type;
  private final Wire<T> wire;

  public WireType(Class<T> type, Wire<T> wire) {
    this.type = type;
    this.wire = wire;
  }

  @Override
  public boolean isBasicType() {
    return false;
  }

  @Override
  public boolean isTupleType() {
    return false;
  }

  @Override
  public int getArity() {
    return 1;
  }

  @Override
  public int getTotalFields() {
    return 1;
  }

  @Override
  public Class<T> getTypeClass() {
    return type;
  }

  @Override
  public boolean isKeyType() {
    return false;
  }

  @Override
  public TypeSerializer<T> createSerializer(SerializerConfig config) {
    return new Serializer<>(wire);
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof WireType;
  }

  @Override
  public boolean equals(@Nullable Object object) {
    return object instanceof WireType<?> other && type.equals(other.type);
  }

  @Override
  public int hashCode() {
    return type.hashCode();
  }

  @Override
  public String toString() {
    return type.getSimpleName();
  }

  private static final class Serializer<T> extends TypeSerializer<T> {
    private static final long serialVersionUID = 1L;

    private final Wire<T> wire;

    Serializer(Wire<T> wire) {
      this.wire = wire;
    }

    @Override
    public boolean isImmutableType() {
      return true;
    }

    @Override
    public TypeSerializer<T> duplicate() {
      return this;
    }

    @Override
    public @Nullable T createInstance() {
      return null;
    }

    @Override
    public T copy(T from) {
      return from;
    }

    @Override
    public T copy(T from, T reuse) {
      return from;
    }

    @Override
    public void copy(DataInputView source, DataOutputView target) throws IOException {
      wire.write(wire.read(source), target);
    }

    @Override
    public int getLength() {
      return -1;
    }

    @Override
    public void serialize(T value, DataOutputView target) throws IOException {
      wire.write(value, target);
    }

    @Override
    public T deserialize(DataInputView source) throws IOException {
      return wire.read(source);
    }

    @Override
    public T deserialize(T reuse, DataInputView source) throws IOException {
      return wire.read(source);
    }

    @Override
    public TypeSerializerSnapshot<T> snapshotConfiguration() {
      throw new UnsupportedOperationException("A wire format is not for state");
    }

    @Override
    public boolean equals(@Nullable Object object) {
      return object instanceof Serializer<?> other && wire.getClass().equals(other.wire.getClass());
    }

    @Override
    public int hashCode() {
      return wire.getClass().hashCode();
    }
  }
}
