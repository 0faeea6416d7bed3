package io.shardline.inputs;

import io.shardline.flink.BytesWire;
import io.shardline.flink.Wire;
import io.shardline.formats.Dialect;
import io.shardline.formats.Format;
import io.shardline.formats.Frame;
import io.shardline.metadata.Mark;
import io.shardline.row.Text;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** How a chunk crosses the network, when parsers share the reading of one file. */
final class ChunkWire implements Wire<Chunk> {

  private static final List<Frame.Ending> ENDINGS = List.of(Frame.Ending.values());

  private final BytesWire content = new BytesWire();
  private final BytesWire strings = new BytesWire();

  @Override
  public void write(Chunk chunk, DataOutput out) throws IOException {
    writeString(chunk.source(), out);
    writeDialect(chunk.dialect(), out);
    content.write(chunk.bytes(), out);
    out.writeInt(chunk.frames().size());
    for (Frame frame : chunk.frames()) {
      out.writeInt(frame.start());
      out.writeInt(frame.end());
      out.writeLong(frame.line());
      out.writeByte(ENDINGS.indexOf(frame.ending()));
    }
    out.writeLong(chunk.storedBytes());
    writeMark(chunk.reached(), out);
    writeMark(chunk.end(), out);
  }

  @Override
  public Chunk read(DataInput in) throws IOException {
    String source = readString(in);
    Dialect dialect = readDialect(in);
    Text bytes = content.read(in);
    List<Frame> frames = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      frames.add(new Frame(in.readInt(), in.readInt(), in.readLong(), ENDINGS.get(in.readByte())));
    }
    return new Chunk(source, dialect, bytes, frames, in.readLong(), readMark(in), readMark(in));
  }

  private void writeDialect(Dialect dialect, DataOutput out) throws IOException {
    out.writeInt(dialect.header().size());
    for (String name : dialect.header()) {
      writeString(name, out);
    }
    out.writeUTF(dialect.format().name());
    out.writeChar(dialect.delimiter());
    out.writeLong(dialect.headerLine());
  }

  private Dialect readDialect(DataInput in) throws IOException {
    List<String> header = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      header.add(readString(in));
    }
    return new Dialect(Format.valueOf(in.readUTF()), in.readChar(), header, in.readLong());
  }

  private static void writeMark(Mark mark, DataOutput out) throws IOException {
    out.writeUTF(mark.input());
    out.writeLong(mark.position());
    out.writeLong(mark.checksum());
  }

  private static Mark readMark(DataInput in) throws IOException {
    return new Mark(in.readUTF(), in.readLong(), in.readLong());
  }

  private void writeString(String text, DataOutput out) throws IOException {
    strings.write(Text.of(text), out);
  }

  private String readString(DataInput in) throws IOException {
    return strings.read(in).toString();
  }
}
