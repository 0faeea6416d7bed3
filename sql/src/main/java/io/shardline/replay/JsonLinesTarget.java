package io.shardline.replay;

import io.shardline.failure.RefusedException;
import io.shardline.ingest.JobHost;
import io.shardline.inputs.Chunk;
import io.shardline.inputs.Piece;
import io.shardline.primitives.Slice;
import java.io.File;
import org.apache.flink.api.common.serialization.Encoder;
import org.apache.flink.connector.file.sink.FileSink;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.functions.sink.filesystem.OutputFileConfig;
import org.apache.flink.streaming.api.functions.sink.filesystem.bucketassigners.BasePathBucketAssigner;

/** A folder, in which files of JSON lines appear when the job ends. */
final class JsonLinesTarget implements Target {
  static final String PREFIX = "jsonl:";

  private final Path folder;

  JsonLinesTarget(String target) {
    String name = target.substring(PREFIX.length());
    if (name.isEmpty() || new File(name).isFile()) {
      throw new RefusedException(
          "JSON lines go into a folder; write the target as " + PREFIX + "DIR.");
    }
    this.folder = name.contains("://") ? new Path(name) : Path.fromLocalFile(new File(name));
  }

  @Override
  public void write(SingleOutputStreamOperator<Piece> lines) {
    Encoder<Piece> encoder =
        (piece, out) -> {
          Slice bytes = ((Chunk) piece).bytes();
          out.write(bytes.array(), bytes.offset(), bytes.length());
        };
    lines
        .sinkTo(
            FileSink.forRowFormat(folder, encoder)
                .withBucketAssigner(new BasePathBucketAssigner<>())
                .withOutputFileConfig(OutputFileConfig.builder().withPartSuffix(".jsonl").build())
                .build())
        .name("write JSON lines")
        .uid(JobHost.UID_PREFIX + "write-files");
  }
}
