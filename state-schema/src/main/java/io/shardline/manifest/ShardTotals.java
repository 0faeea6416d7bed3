package io.shardline.manifest;

/**
 * The live data of one shard.
 *
 * @param lastWrite when its last rows arrived, if {@code nextOffset} is above 0
 * @param hashKeyed whether explicit hash keys placed any of those
 */
public record ShardTotals(
    long rows, long bytes, long files, long nextOffset, long lastWrite, boolean hashKeyed) {
  public static final ShardTotals EMPTY = new ShardTotals(0, 0, 0, 0, 0, false);

  /** The totals with a file of new rows. */
  public ShardTotals plusArrived(DataFile file) {
    long arrival = file.arrivals().max();
    return new ShardTotals(
        rows + file.contents().rows(),
        bytes + file.bytes(),
        files + 1,
        Math.max(nextOffset, file.offsets().max() + 1),
        arrival,
        file.written().hashKeyed() || (hashKeyed && arrival == lastWrite));
  }

  /** The totals with a file that a rewrite has made of rows which had arrived before. */
  public ShardTotals plusRewritten(DataFile file) {
    return adjusted(file, 1);
  }

  public ShardTotals minus(DataFile file) {
    return adjusted(file, -1);
  }

  private ShardTotals adjusted(DataFile file, int sign) {
    return new ShardTotals(
        rows + sign * file.contents().rows(),
        bytes + sign * file.bytes(),
        files + sign,
        nextOffset,
        lastWrite,
        hashKeyed);
  }
}
