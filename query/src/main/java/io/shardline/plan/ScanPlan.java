package io.shardline.plan;

import io.shardline.log.Snapshot;
import io.shardline.manifest.DataFile;
import io.shardline.manifest.ShardTotals;
import java.io.Serializable;
import java.util.List;

/**
 * The files to open, and how they compare with all there are.
 *
 * @param epochs those that have files, or the current one if none has
 */
public record ScanPlan(Snapshot snapshot, List<EpochPlan> epochs, List<DataFile> files) {
  /** How many groups, shards or files are scanned, of all there are. */
  public record Share(long scanned, long total) implements Serializable {
    @Override
    public String toString() {
      return scanned + "/" + total;
    }
  }

  public ScanPlan {
    epochs = List.copyOf(epochs);
    files = List.copyOf(files);
  }

  /** Whether the condition names the keys that it wants in every epoch. */
  public boolean isByKey() {
    return epochs.stream().allMatch(epoch -> epoch.fallback() == null);
  }

  public ScanPlan withFiles(List<DataFile> fewer) {
    return new ScanPlan(snapshot, epochs, fewer);
  }

  /** Each epoch has groups of its own, and one without a business key is a single group. */
  public Share groupShare() {
    long scanned =
        files.stream()
            .map(DataFile::partition)
            .filter(
                partition ->
                    partition.hasGroup() || !snapshot.definition().policyOf(partition).isOn())
            .map(partition -> List.of(partition.epoch(), partition.group()))
            .distinct()
            .count();
    return new Share(scanned, epochs.stream().mapToLong(epoch -> epoch.policy().groups()).sum());
  }

  public Share shardShare() {
    return new Share(
        files.stream().map(file -> file.partition().shard()).distinct().count(),
        snapshot.shards().size());
  }

  public Share fileShare() {
    return new Share(files.size(), snapshot.total(ShardTotals::files));
  }

  /** One line, such as {@code groups=1/4, shards=1/8, files=1/64}. */
  public String shares() {
    return "groups=" + groupShare() + ", shards=" + shardShare() + ", files=" + fileShare();
  }

  /** The {@link #shares}, with the reason for each fallback. */
  public String summary() {
    StringBuilder line = new StringBuilder(shares());
    for (EpochPlan epoch : epochs) {
      Fallback fallback = epoch.fallback();
      if (fallback != null) {
        line.append(
            "; epoch "
                + epoch.epoch()
                + " falls back with "
                + fallback
                + ": "
                + fallback.explanation());
      }
    }
    return line.toString();
  }
}
