package io.shardline.inputs;

import io.shardline.commit.OffsetUpdate;
import io.shardline.formats.Frame;
import io.shardline.formats.Framer;
import io.shardline.key.BusinessKey;
import io.shardline.log.InputOffset;
import io.shardline.primitives.Bytes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * An index of the input offsets of files, which are identified by content rather than by path. An
 * offset's input is {@code file:<head>:<n>}. The <em>head</em> is a hash of the first record, which
 * stays the same as a file grows, and n distinguishes the offsets that share a head. The points of
 * that offset's {@link Trail} are {@code trail:<head>:<n>:<slot>}, which 1.0.0 ignores.
 */
final class FileOffsets {
  /** The input name of content whose offset is never committed, such as a pipe's. */
  static final String ALWAYS_NEW = "";

  /** The start of such content, or of a file that is only examined. */
  static final InputOffset NO_OFFSET = start(ALWAYS_NEW);

  /**
   * The head that 1.0.0 gives a file whose {@link Hole} is longer than a record may be. Offsets
   * under this head count the hole as content.
   */
  static final String HEAD_OF_A_LONG_HOLE =
      headOf(new byte[Frame.KEPT_OF_TOO_LONG], 0, Frame.KEPT_OF_TOO_LONG);

  private static final String FILE = "file:";
  private static final String TRAIL = "trail:";
  private static final String CUT = ":cut";
  private static final char AFTER_ALL = Character.MAX_VALUE;
  private static final String LONGER_THAN_ANY_NAME = " ".repeat(100);

  /** Among offsets of one prefix, comparing names by length first sorts them by their number. */
  private static final Comparator<InputOffset> SHORTEST_FIRST =
      Comparator.comparingLong(InputOffset::position)
          .thenComparingLong(InputOffset::checksum)
          .thenComparingInt(offset -> offset.input().length())
          .thenComparing(InputOffset::input);

  private static final NavigableSet<InputOffset> NONE =
      Collections.unmodifiableNavigableSet(new TreeSet<>(SHORTEST_FIRST));

  private final NavigableMap<String, InputOffset> byInput = new TreeMap<>();
  private final Map<String, NavigableSet<InputOffset>> filesByHead = new HashMap<>();
  private final Map<String, NavigableSet<InputOffset>> pointsByHead = new HashMap<>();
  private final Map<String, Integer> nextNumbers = new HashMap<>();
  private final Map<String, Long> removedFrom = new HashMap<>();

  FileOffsets(Collection<InputOffset> stored) {
    stored.stream()
        .filter(offset -> isOfFile(offset) || offset.input().startsWith(TRAIL))
        .forEach(this::put);
  }

  static boolean isOfFile(InputOffset offset) {
    return offset.input().startsWith(FILE);
  }

  /** Computes the head from a file's first chunk. As in 1.0.0, it includes a preceding hole. */
  static String headOf(Chunk first) {
    byte[] bytes = first.bytes().array();
    Frame record = first.frames().get(0);
    int start = record.start();
    while (start > 0 && bytes[start - 1] == 0) {
      start--;
    }
    return headOf(
        bytes,
        start,
        first.dialect().layout().mayJoinLines() ? endOfFirstLine(bytes, record) : record.end());
  }

  /** The first record may yet gain lines, or become too long, and the head must stay the same. */
  private static int endOfFirstLine(byte[] bytes, Frame record) {
    int limit = Math.min(record.end(), record.start() + Frame.KEPT_OF_TOO_LONG);
    int end = record.start();
    while (end < limit && !Framer.isLineBreak(bytes[end])) {
      end++;
    }
    return end;
  }

  private static String headOf(byte[] bytes, int start, int end) {
    // Hash only ASCII bytes, so that the head does not depend on the character set.
    Bytes ascii = new Bytes(end - start);
    for (int index = start; index < end; index++) {
      if (bytes[index] >= 0) {
        ascii.addByte(bytes[index]);
      }
    }
    return BusinessKey.of(ascii.view()).hash(BusinessKey.newDigest()).toString();
  }

  static String headIn(InputOffset offset) {
    return offset.input().split(":", -1)[1];
  }

  static InputOffset start(String input) {
    return new Fingerprint().toInputOffset(input);
  }

  /**
   * A marker that a file which ends exactly here has had its unfinished last line rejected. Reading
   * never resumes from it.
   */
  static InputOffset cut(InputOffset end) {
    return new InputOffset(
        end.input() + ":" + Long.toHexString(end.checksum()) + CUT, end.position(), end.checksum());
  }

  static boolean isCut(InputOffset offset) {
    return offset.input().endsWith(CUT);
  }

  /** The input name of one slot in a file's trail. */
  static String trailInput(String fileInput, String slot) {
    return TRAIL + fileInput.substring(FILE.length()) + ":" + slot;
  }

  Optional<InputOffset> get(String input) {
    return Optional.ofNullable(byInput.get(input));
  }

  /**
   * Builds the update to this offset. For a removed offset it starts from the last position, which
   * the store still has if the removal and this update go into one commit.
   */
  OffsetUpdate updateTo(InputOffset offset) {
    return new OffsetUpdate(
        get(offset.input())
            .map(InputOffset::position)
            .orElseGet(() -> removedFrom.getOrDefault(offset.input(), OffsetUpdate.ABSENT)),
        offset);
  }

  /** The file's input offset whose trail has this point. */
  Optional<InputOffset> ownerOf(InputOffset point) {
    return get(FILE + point.input().substring(TRAIL.length(), point.input().lastIndexOf(':')));
  }

  /** Whether any file with this head has been ingested. */
  boolean knows(String head) {
    return !withHead(filesByHead, head).isEmpty();
  }

  Set<String> heads() {
    return Set.copyOf(filesByHead.keySet());
  }

  /** The head's next position after the given one that has an input offset or a trail point. */
  OptionalLong nextPosition(String head, long after) {
    InputOffset least = new InputOffset("", after + 1, Long.MIN_VALUE);
    return Stream.of(filesByHead, pointsByHead)
        .flatMap(index -> Stream.ofNullable(withHead(index, head).ceiling(least)))
        .mapToLong(InputOffset::position)
        .min();
  }

  /** The files' input offsets that describe exactly this prefix, the newest last. */
  List<InputOffset> offsetsAt(String head, Prefix prefix) {
    return List.copyOf(at(filesByHead, head, prefix));
  }

  /** The trail points that describe exactly this prefix. */
  Stream<InputOffset> pointsAt(String head, Prefix prefix) {
    return at(pointsByHead, head, prefix).stream();
  }

  /** Whether this is its trail's last point within the length, and its owner lies beyond that. */
  boolean isLastWithin(InputOffset point, long length) {
    return ownerOf(point)
        .filter(owner -> owner.position() > length)
        .filter(
            owner ->
                trailOf(owner.input()).stream()
                    .noneMatch(
                        later -> later.position() > point.position() && later.position() <= length))
        .isPresent();
  }

  /** Adds the offset, or moves an existing one forward. A tombstone removes it. */
  void put(InputOffset offset) {
    InputOffset old = byInput.get(offset.input());
    if (old == null || old.position() <= offset.position()) {
      if (old != null) {
        byInput.remove(old.input());
        withHead(indexOf(old), headIn(old)).remove(old);
        if (offset.isTombstone()) {
          removedFrom.put(old.input(), old.position());
        }
      }
      if (!offset.isTombstone()) {
        byInput.put(offset.input(), offset);
        indexOf(offset)
            .computeIfAbsent(headIn(offset), unused -> new TreeSet<>(SHORTEST_FIRST))
            .add(offset);
      }
    }
    nextNumbers.merge(
        headIn(offset), Integer.parseInt(offset.input().split(":", -1)[2]) + 1, Math::max);
  }

  /** Drops the offsets and trails of these inputs, but keeps their names reserved. */
  void ignore(Set<String> inputs) {
    for (String input : inputs) {
      trailOf(input).forEach(point -> put(InputOffset.tombstone(point.input())));
      put(InputOffset.tombstone(input));
    }
  }

  /** The head's offsets that a newer one duplicates, as after {@code --again}. */
  List<InputOffset> repeated(String head) {
    Set<Map.Entry<Prefix, Boolean>> newer = new HashSet<>();
    List<InputOffset> repeated = new ArrayList<>();
    for (InputOffset offset : withHead(filesByHead, head).descendingSet()) {
      if (!newer.add(Map.entry(Prefix.of(offset), isCut(offset)))) {
        repeated.add(offset);
      }
    }
    return repeated;
  }

  /** The updates that remove these offsets, except those that still have a trail. */
  List<OffsetUpdate> removalOf(Collection<InputOffset> superseded) {
    return superseded.stream()
        .filter(offset -> trailOf(offset.input()).isEmpty())
        .map(OffsetUpdate::removing)
        .toList();
  }

  List<InputOffset> trailOf(String fileInput) {
    String slots = trailInput(fileInput, "");
    return List.copyOf(byInput.subMap(slots, slots + AFTER_ALL).values());
  }

  /** Reserves the head's next name. Racing runs choose the same one, so the second commit fails. */
  String newInput(String head) {
    return FILE + head + ":" + (nextNumbers.merge(head, 1, Integer::sum) - 1);
  }

  /**
   * The same position under a new name. A file is continued under its existing name, so that two
   * runs which continue it conflict; the copy still recognises the file's earlier state.
   */
  InputOffset copy(String head, InputOffset offset) {
    return Prefix.of(offset).toInputOffset(newInput(head));
  }

  private Map<String, NavigableSet<InputOffset>> indexOf(InputOffset offset) {
    return isOfFile(offset) ? filesByHead : pointsByHead;
  }

  private static NavigableSet<InputOffset> withHead(
      Map<String, NavigableSet<InputOffset>> index, String head) {
    return index.getOrDefault(head, NONE);
  }

  private static Set<InputOffset> at(
      Map<String, NavigableSet<InputOffset>> index, String head, Prefix prefix) {
    return withHead(index, head)
        .subSet(prefix.toInputOffset(""), prefix.toInputOffset(LONGER_THAN_ANY_NAME));
  }
}
