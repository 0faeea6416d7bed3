package io.shardline.maintenance;

import io.shardline.definition.Definition;
import io.shardline.failure.DamagedStoreException;
import io.shardline.key.BusinessKey;
import io.shardline.layout.Partition;
import io.shardline.layout.Policy;
import io.shardline.manifest.Contents;
import io.shardline.manifest.DataFile;
import io.shardline.parquet.reader.DataFileReader;
import io.shardline.parquet.reader.DataFiles;
import io.shardline.parquet.writer.ContentsTracker;
import io.shardline.schema.Schema;
import io.shardline.storage.Storage;
import io.shardline.vector.ColumnBatch;
import io.shardline.vector.KeyedBatch;
import io.shardline.vector.LoadedBatch;
import java.security.MessageDigest;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Reads a whole data file, and checks it against its entry in the log. */
public final class FileAudit {
  private static final int BLOCK_BYTES = 8 << 20;

  private final Storage storage;
  private final Definition definition;
  private final MessageDigest md5 = BusinessKey.newDigest();

  public FileAudit(Storage storage, Definition definition) {
    this.storage = storage;
    this.definition = definition;
  }

  /** What is wrong with the file, as the rest of a sentence about it. */
  public Optional<String> problemOf(DataFile file) {
    OptionalLong size = storage.size(file.path());
    if (size.isEmpty()) {
      return Optional.of("is missing");
    } else if (size.getAsLong() != file.bytes()) {
      return Optional.of("has " + size.getAsLong() + " bytes, not " + file.bytes());
    } else if (checksumOf(file) != file.written().integrity().checksum()) {
      return Optional.of("fails its checksum");
    }
    try {
      return problemOfRows(file);
    } catch (DamagedStoreException e) {
      return Optional.of("cannot be decoded");
    }
  }

  private int checksumOf(DataFile file) {
    CRC32C checksum = new CRC32C();
    for (long offset = 0; offset < file.bytes(); offset += BLOCK_BYTES) {
      checksum.update(
          storage.read(file.path(), offset, (int) Math.min(BLOCK_BYTES, file.bytes() - offset)));
    }
    return (int) checksum.getValue();
  }

  private Optional<String> problemOfRows(DataFile file) {
    RowCheck check = new RowCheck(file.partition());
    try (DataFileReader reader =
        DataFiles.uncached(storage).open(file, definition.schema(), bytes -> {})) {
      reader.forEachBatch(check::add);
    }
    if (check.problem == null && !describes(file, check.tracker.contents())) {
      return Optional.of("has other bounds than its entry");
    }
    return Optional.ofNullable(check.problem);
  }

  /** Columns that were added since may have taken names out of {@code __extra__}. */
  private static boolean describes(DataFile file, Contents found) {
    Contents entry = file.contents();
    return entry.hashes().equals(found.hashes())
        && entry.keys().equals(found.keys())
        && entry.times().equals(found.times())
        && file.offsets().equals(found.rowNumbers())
        && found.extraFields().names().stream().allMatch(entry.extraFields()::mayHave);
  }

  /** Finds the first row that is out of order or in the wrong group. */
  private final class RowCheck {
    final ContentsTracker tracker = new ContentsTracker();
    @Nullable String problem;
    private final Partition partition;
    private final Policy policy;
    private @Nullable BusinessKey key;
    private long time;

    RowCheck(Partition partition) {
      this.partition = partition;
      this.policy = definition.policyOf(partition);
    }

    void add(ColumnBatch batch) {
      Schema schema = definition.schema();
      KeyedBatch keyed = new KeyedBatch(LoadedBatch.of(batch, schema), schema, policy);
      for (int row = 0; row < batch.rows() && problem == null; row++) {
        check(keyed.key(row), batch.times().getLong(row), batch.offsets().getLong(row));
      }
      tracker.add(batch, 0, batch.rows());
    }

    private void check(BusinessKey rowKey, long rowTime, long offset) {
      int order = key == null ? 1 : rowKey.compareTo(key);
      if (order < 0 || (order == 0 && rowTime < time)) {
        problem = "is not sorted at offset " + offset;
      } else if (order > 0) {
        key = rowKey.copy();
        tracker.addKey(key);
        if (partition.hasGroup() && policy.groupOf(key.hash(md5)) != partition.group()) {
          problem = "has a row of another group at offset " + offset;
        }
      }
      time = rowTime;
    }
  }
}
