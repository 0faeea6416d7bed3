package io.shardline.parquet;

import io.shardline.metadata.Integrity;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.CRC32C;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;

/** A stream for Parquet to write to, which works out the file's {@link Integrity} on the way. */
final class ChecksummedFile extends PositionOutputStream implements OutputFile {
  private final OutputStream out;
  private final CRC32C whole = new CRC32C();
  private final CRC32C index = new CRC32C();
  private long position;
  private long indexStart;

  ChecksummedFile(OutputStream out) {
    this.out = out;
  }

  /** Says that the last page has been written. */
  void startIndex() {
    indexStart = position;
    index.reset();
  }

  Integrity integrity() {
    return new Integrity(position, (int) whole.getValue(), indexStart, (int) index.getValue());
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    out.write(bytes, offset, length);
    whole.update(bytes, offset, length);
    index.update(bytes, offset, length);
    position += length;
  }

  @Override
  public long getPos() {
    return position;
  }

  @Override
  public void close() throws IOException {
    out.close();
  }

  @Override
  public PositionOutputStream create(long blockSizeHint) {
    return this;
  }

  @Override
  public PositionOutputStream createOrOverwrite(long blockSizeHint) {
    return this;
  }

  @Override
  public boolean supportsBlockSize() {
    return false;
  }

  @Override
  public long defaultBlockSize() {
    return 0;
  }
}
