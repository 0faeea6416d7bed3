package io.shardline.store;

import io.shardline.received.Segment;
import io.shardline.storage.Storage;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files of a store's inbox. A segment's name has its size, so a listing shows the backlog. */
public final class InboxPaths {
  /** Says which process reads the inbox. */
  public static final String READER = StorePaths.INBOX + "/reader";

  private static final String DAMAGED = ".damaged";
  private static final Pattern SEGMENT =
      Pattern.compile(StorePaths.INBOX + "/([0-9a-f]{32})-(\\d{12})-(\\d{1,9})\\.avro");

  private InboxPaths() {}

  public static String of(Segment segment) {
    return String.format(
        Locale.ROOT,
        "%s/%s-%012d-%d.avro",
        StorePaths.INBOX,
        segment.stream(),
        segment.number(),
        segment.bytes());
  }

  /** Where a job keeps a segment that it could not read. */
  public static String ofDamaged(Segment segment) {
    return of(segment) + DAMAGED;
  }

  /** By stream, and then by number. A file that is added meanwhile may be left out. */
  public static List<Segment> segments(Storage storage) {
    return all(storage).flatMap(path -> segmentAt(path).stream()).toList();
  }

  public static List<String> damaged(Storage storage) {
    return all(storage).filter(InboxPaths::isDamaged).toList();
  }

  static boolean isOwn(String path) {
    return path.equals(READER) || segmentAt(path).isPresent() || isDamaged(path);
  }

  private static boolean isDamaged(String path) {
    return path.endsWith(DAMAGED)
        && segmentAt(path.substring(0, path.length() - DAMAGED.length())).isPresent();
  }

  private static Stream<String> all(Storage storage) {
    return StorePaths.list(storage, StorePaths.INBOX).stream();
  }

  private static Optional<Segment> segmentAt(String path) {
    Matcher name = SEGMENT.matcher(path);
    return name.matches()
        ? Optional.of(
            new Segment(
                name.group(1), Long.parseLong(name.group(2)), Integer.parseInt(name.group(3))))
        : Optional.empty();
  }
}
