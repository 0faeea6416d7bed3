package io.shardline.inputs;

import io.shardline.commit.OffsetUpdate;
import io.shardline.flink.BytesWire;
import io.shardline.flink.Wire;
import io.shardline.formats.Dialect;
import io.shardline.formats.Format;
import io.shardline.formats.FormatRules;
import io.shardline.formats.Frame;
import io.shardline.layout.HashKey;
import io.shardline.log.InputOffset;
import io.shardline.primitives.Slice;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.flink.util.function.SupplierWithException;
import org.apache.flink.util.function.ThrowingConsumer;
import org.jspecify.annotations.Nullable;

/** How a piece crosses the network. */
final class PieceWire implements Wire<Piece> {
  private static final List<Frame.Kind> KINDS = List.of(Frame.Kind.values());
  private static final byte NOTICE = 0;
  private static final byte CHUNK = 1;
  private static final byte REQUEST_COUNT = 2;
  private static final int FRAME_BYTES = 2 * Integer.BYTES + Long.BYTES + 1;

  private final BytesWire content = new BytesWire();
  private final BytesWire strings = new BytesWire();

  @Override
  public void write(Piece piece, DataOutput out) throws IOException {
    if (piece instanceof Chunk chunk) {
      out.writeByte(CHUNK);
      writeChunk(chunk, out);
    } else if (piece instanceof RequestCount count) {
      out.writeByte(REQUEST_COUNT);
      writeRequestCount(count, out);
    } else {
      out.writeByte(NOTICE);
      writeNotice((SourceNotice) piece, out);
    }
  }

  @Override
  public Piece read(DataInput in) throws IOException {
    return switch (in.readByte()) {
      case CHUNK -> readChunk(in);
      case REQUEST_COUNT -> readRequestCount(in);
      default -> readNotice(in);
    };
  }

  private void writeChunk(Chunk chunk, DataOutput out) throws IOException {
    writeString(chunk.source(), out);
    MessagesWire.write(chunk.messages(), out);
    writeDialect(chunk.dialect(), out);
    content.write(chunk.bytes(), out);
    ByteBuffer frames = ByteBuffer.allocate(FRAME_BYTES * chunk.frames().size());
    for (Frame frame : chunk.frames()) {
      frames
          .putInt(frame.start())
          .putInt(frame.end())
          .putLong(frame.line())
          .put((byte) KINDS.indexOf(frame.kind()));
    }
    strings.write(Slice.of(frames.array()), out);
    out.writeLong(chunk.storedBytes());
    out.writeLong(chunk.from());
    writeInputOffset(chunk.reached(), out);
    writeInputOffset(chunk.end(), out);
  }

  private Chunk readChunk(DataInput in) throws IOException {
    String source = readString(in);
    Messages messages = MessagesWire.read(in);
    Dialect dialect = readDialect(in);
    Slice bytes = content.read(in);
    List<Frame> frames = framesIn(strings.read(in));
    return new Chunk(
        source,
        messages,
        dialect,
        bytes,
        frames,
        in.readLong(),
        in.readLong(),
        readInputOffset(in),
        readInputOffset(in));
  }

  private static List<Frame> framesIn(Slice bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes.array(), bytes.offset(), bytes.length());
    List<Frame> frames = new ArrayList<>(bytes.length() / FRAME_BYTES);
    while (in.hasRemaining()) {
      frames.add(new Frame(in.getInt(), in.getInt(), in.getLong(), KINDS.get(in.get())));
    }
    return frames;
  }

  private static void writeRequestCount(RequestCount count, DataOutput out) throws IOException {
    out.writeUTF(count.input());
    out.writeInt(count.balanced());
    writeList(count.hashKeys(), out, key -> out.write(key.toBytes()));
  }

  private static RequestCount readRequestCount(DataInput in) throws IOException {
    return new RequestCount(
        in.readUTF(), in.readInt(), readList(in, () -> new HashKey(in.readLong(), in.readLong())));
  }

  private void writeNotice(SourceNotice notice, DataOutput out) throws IOException {
    writeStrings(notice.sentences(), out);
    out.writeLong(notice.skippedFiles());
    out.writeLong(notice.nullMessages());
    writeList(
        notice.offsetUpdates(),
        out,
        update -> {
          out.writeLong(update.from());
          writeInputOffset(update.to(), out);
        });
  }

  private SourceNotice readNotice(DataInput in) throws IOException {
    return new SourceNotice(
        readStrings(in),
        in.readLong(),
        in.readLong(),
        readList(in, () -> new OffsetUpdate(in.readLong(), readInputOffset(in))));
  }

  private void writeDialect(Dialect dialect, DataOutput out) throws IOException {
    out.writeUTF(dialect.layout().name());
    writeRules(dialect.rules(), out);
    out.writeChar(dialect.delimiter());
    writeStrings(dialect.header(), out);
    out.writeLong(dialect.headerLine());
    writeList(dialect.titles(), out, title -> writeStrings(title, out));
  }

  private Dialect readDialect(DataInput in) throws IOException {
    return new Dialect(
        Format.valueOf(in.readUTF()),
        readRules(in),
        in.readChar(),
        readStrings(in),
        in.readLong(),
        readList(in, () -> readStrings(in)));
  }

  private void writeRules(FormatRules rules, DataOutput out) throws IOException {
    for (Object optional : Arrays.asList(rules.format(), rules.pattern(), rules.recordStart())) {
      writeOptional(optional, out);
    }
    writeStrings(rules.parsedFields(), out);
    writeOptional(rules.recordsPath(), out);
    writeOptional(rules.signal(), out);
  }

  private FormatRules readRules(DataInput in) throws IOException {
    return new FormatRules(
        readOptional(in).map(Format::valueOf).orElse(null),
        readOptional(in).orElse(null),
        readOptional(in).orElse(null),
        readStrings(in),
        readOptional(in).orElse(null),
        readOptional(in).map(FormatRules.Signal::valueOf).orElse(null));
  }

  private void writeOptional(@Nullable Object value, DataOutput out) throws IOException {
    writeStrings(Stream.ofNullable(value).map(Object::toString).toList(), out);
  }

  private Optional<String> readOptional(DataInput in) throws IOException {
    return readStrings(in).stream().findFirst();
  }

  private static void writeInputOffset(InputOffset inputOffset, DataOutput out) throws IOException {
    out.writeUTF(inputOffset.input());
    out.writeLong(inputOffset.position());
    out.writeLong(inputOffset.checksum());
  }

  private static InputOffset readInputOffset(DataInput in) throws IOException {
    return new InputOffset(in.readUTF(), in.readLong(), in.readLong());
  }

  private void writeStrings(List<String> texts, DataOutput out) throws IOException {
    writeList(texts, out, text -> writeString(text, out));
  }

  private List<String> readStrings(DataInput in) throws IOException {
    return readList(in, () -> readString(in));
  }

  private void writeString(String text, DataOutput out) throws IOException {
    strings.write(Slice.of(text), out);
  }

  private String readString(DataInput in) throws IOException {
    return strings.read(in).toString();
  }

  private static <T> void writeList(
      List<T> items, DataOutput out, ThrowingConsumer<T, IOException> write) throws IOException {
    out.writeInt(items.size());
    for (T item : items) {
      write.accept(item);
    }
  }

  private static <T> List<T> readList(DataInput in, SupplierWithException<T, IOException> read)
      throws IOException {
    List<T> items = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      items.add(read.get());
    }
    return items;
  }
}
