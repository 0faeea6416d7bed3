package io.shardline.removal;

import io.shardline.deadline.Deadline;
import io.shardline.field.Selections;
import io.shardline.log.Snapshot;
import io.shardline.maintenance.RowSelection;
import io.shardline.manifest.DataFile;
import io.shardline.predicate.Condition;
import io.shardline.primitives.LongRange;
import io.shardline.scan.QueryRunner;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Rows that an earlier scan has picked, by shard and offset. Those stay the same when compaction
 * moves a row, and the file in which it was seen only saves a search. A bit is held for each offset
 * near a listed one. Not thread-safe.
 */
public final class ListedRows implements RowSelection {
  private static final int BLOCK_OFFSETS = 1 << 12;

  private record Block(int shard, long number) {}

  private record SeenIn(int shard, LongRange offsets) {}

  private final QueryRunner queries;
  private final Map<Block, BitSet> blocks = new HashMap<>();
  private final Map<String, SeenIn> byPath = new HashMap<>();

  public ListedRows(QueryRunner queries) {
    this.queries = queries;
  }

  public void add(String path, int shard, long offset) {
    blocks
        .computeIfAbsent(new Block(shard, offset / BLOCK_OFFSETS), unused -> new BitSet())
        .set((int) (offset % BLOCK_OFFSETS));
    byPath.merge(
        path,
        new SeenIn(shard, LongRange.of(offset)),
        (before, now) -> new SeenIn(shard, before.offsets().span(now.offsets())));
  }

  @Override
  public List<DataFile> candidates(Snapshot snapshot) {
    Set<Integer> shards = byPath.values().stream().map(SeenIn::shard).collect(Collectors.toSet());
    List<DataFile> live = queries.store().files(snapshot, shards::contains);
    Map<String, SeenIn> replaced = new HashMap<>(byPath);
    live.forEach(file -> replaced.remove(file.path()));
    return live.stream()
        .filter(
            file ->
                byPath.containsKey(file.path())
                    || replaced.values().stream()
                        .anyMatch(
                            seen ->
                                seen.shard() == file.partition().shard()
                                    && seen.offsets().overlaps(file.offsets())))
        .toList();
  }

  @Override
  public List<BitSet> positionsIn(List<DataFile> files, Snapshot snapshot) {
    Positions positions = new Positions(files.size());
    queries
        .attempt(snapshot, Deadline.none())
        .scan(
            files,
            Condition.always(),
            List.of(),
            (file, batch, rows) -> {
              int shard = batch.file().partition().shard();
              Selections.keep(rows, row -> has(shard, batch.offsets().getLong(row)));
              positions.visit(file, batch, rows);
            });
    return positions.byFile();
  }

  private boolean has(int shard, long offset) {
    BitSet block = blocks.get(new Block(shard, offset / BLOCK_OFFSETS));
    return block != null && block.get((int) (offset % BLOCK_OFFSETS));
  }
}
