package io.shardline.ingest;

import io.shardline.formats.Format;
import io.shardline.metadata.StoreRequest;
import io.shardline.row.RowRules;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to ingest, and where to.
 *
 * @param inputs files, folders, globs, or {@code -} for standard input
 * @param settings makes the store if there is none, and must not contradict one that exists
 * @param format null to detect each file's
 * @param again whether to take inputs anew that were taken before
 */
public record IngestRequest(
    String store,
    List<String> inputs,
    StoreRequest settings,
    RowRules rules,
    @Nullable Format format,
    boolean again,
    FlinkOptions flink) {
  public IngestRequest {
    inputs = List.copyOf(inputs);
  }
}
