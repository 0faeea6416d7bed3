package io.shardline.inputs;

import static java.util.Objects.requireNonNullElse;

import io.shardline.flink.BytesWire;
import io.shardline.flink.Wire;
import io.shardline.formats.Dialect;
import io.shardline.formats.Format;
import io.shardline.formats.Frame;
import io.shardline.metadata.Advance;
import io.shardline.metadata.Mark;
import io.shardline.row.Text;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** How a piece crosses the network. */
final class PieceWire implements Wire<Piece> {
  private static final List<Frame.Ending> ENDINGS = List.of(Frame.Ending.values());
  private static final int NO_PARTITION = -1;

  private final BytesWire content = new BytesWire();
  private final BytesWire strings = new BytesWire();

  @Override
  public void write(Piece piece, DataOutput out) throws IOException {
    out.writeBoolean(piece instanceof Chunk);
    if (piece instanceof Chunk chunk) {
      writeChunk(chunk, out);
    } else {
      writeNotice((Notice) piece, out);
    }
  }

  @Override
  public Piece read(DataInput in) throws IOException {
    return in.readBoolean() ? readChunk(in) : readNotice(in);
  }

  private void writeChunk(Chunk chunk, DataOutput out) throws IOException {
    writeString(chunk.source(), out);
    out.writeInt(requireNonNullElse(chunk.partition(), NO_PARTITION));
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
    out.writeLong(chunk.from());
    writeMark(chunk.reached(), out);
    writeMark(chunk.end(), out);
  }

  private Chunk readChunk(DataInput in) throws IOException {
    String source = readString(in);
    int partition = in.readInt();
    Dialect dialect = readDialect(in);
    Text bytes = content.read(in);
    List<Frame> frames = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      frames.add(new Frame(in.readInt(), in.readInt(), in.readLong(), ENDINGS.get(in.readByte())));
    }
    return new Chunk(
        source,
        partition == NO_PARTITION ? null : partition,
        dialect,
        bytes,
        frames,
        in.readLong(),
        in.readLong(),
        readMark(in),
        readMark(in));
  }

  private void writeNotice(Notice notice, DataOutput out) throws IOException {
    out.writeInt(notice.advances().size());
    for (Advance advance : notice.advances()) {
      out.writeLong(advance.from());
      writeMark(advance.to(), out);
    }
    writeStrings(notice.sentences(), out);
    out.writeLong(notice.skippedFiles());
    out.writeLong(notice.nullMessages());
  }

  private Notice readNotice(DataInput in) throws IOException {
    List<Advance> advances = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      advances.add(new Advance(in.readLong(), readMark(in)));
    }
    return new Notice(readStrings(in), in.readLong(), in.readLong(), advances);
  }

  private void writeDialect(Dialect dialect, DataOutput out) throws IOException {
    out.writeUTF(dialect.layout().name());
    out.writeBoolean(dialect.unwrapsOtlp());
    out.writeChar(dialect.delimiter());
    writeStrings(dialect.header(), out);
    out.writeLong(dialect.headerLine());
  }

  private Dialect readDialect(DataInput in) throws IOException {
    return new Dialect(
        Format.valueOf(in.readUTF()),
        in.readBoolean(),
        in.readChar(),
        readStrings(in),
        in.readLong());
  }

  private static void writeMark(Mark mark, DataOutput out) throws IOException {
    out.writeUTF(mark.input());
    out.writeLong(mark.position());
    out.writeLong(mark.checksum());
  }

  private static Mark readMark(DataInput in) throws IOException {
    return new Mark(in.readUTF(), in.readLong(), in.readLong());
  }

  private void writeStrings(List<String> texts, DataOutput out) throws IOException {
    out.writeInt(texts.size());
    for (String text : texts) {
      writeString(text, out);
    }
  }

  private List<String> readStrings(DataInput in) throws IOException {
    List<String> texts = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      texts.add(readString(in));
    }
    return texts;
  }

  private void writeString(String text, DataOutput out) throws IOException {
    strings.write(Text.of(text), out);
  }

  private String readString(DataInput in) throws IOException {
    return strings.read(in).toString();
  }
}
