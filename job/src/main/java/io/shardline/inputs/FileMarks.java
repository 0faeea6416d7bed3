package io.shardline.inputs;

import io.shardline.metadata.Mark;
import io.shardline.row.BusinessKey;
import io.shardline.row.Bytes;
import io.shardline.row.Text;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The marks of files, which are known by their content. A mark's input is {@code file:<head>:<n>}:
 * a hash of the first record, which a file keeps as it grows, and a number that tells apart the
 * marks that share it.
 */
final class FileMarks {
  /** The input of a mark that is not recorded. */
  static final String ALWAYS_NEW = "";

  private static final String PREFIX = "file:";
  private static final String CUT = ":cut";

  private final Map<String, Map<String, Mark>> byHead = new HashMap<>();
  private final Map<String, Integer> nextNumbers = new HashMap<>();

  FileMarks(Collection<Mark> stored) {
    stored.stream().filter(FileMarks::isOfFile).forEach(this::put);
  }

  static boolean isOfFile(Mark mark) {
    return mark.input().startsWith(PREFIX);
  }

  /** For the chunk that has a file's first record. */
  static String headOf(Chunk first) {
    Text record = first.frames().get(0).textIn(first.bytes().array());
    // Only what is ASCII counts, so that a file is known again under another character set.
    Bytes ascii = new Bytes(record.length());
    IntStream.range(0, record.length())
        .map(record::byteAt)
        .filter(next -> next >= 0)
        .forEach(ascii::addByte);
    return BusinessKey.of(ascii.view()).hash(BusinessKey.newDigest()).toString();
  }

  static String headIn(Mark mark) {
    return mark.input().split(":", -1)[1];
  }

  static Mark start(String input) {
    return new Fingerprint().toMark(input);
  }

  /**
   * Says that a file which ends exactly here has had its unfinished last line rejected. It is no
   * place to go on from.
   */
  static Mark cut(Mark end) {
    return new Mark(
        end.input() + ":" + Long.toHexString(end.checksum()) + CUT, end.position(), end.checksum());
  }

  static boolean isCut(Mark mark) {
    return mark.input().endsWith(CUT);
  }

  /** The marks of files that begin with this record, the shortest first. */
  List<Mark> withHead(String head) {
    return byHead.getOrDefault(head, Map.of()).values().stream()
        .sorted(Comparator.comparingLong(Mark::position).thenComparing(Mark::input))
        .toList();
  }

  /** Adds the mark, or moves its input's mark forward. */
  void put(Mark mark) {
    byHead
        .computeIfAbsent(headIn(mark), unused -> new HashMap<>())
        .merge(mark.input(), mark, (old, moved) -> moved.position() < old.position() ? old : moved);
    int number = Integer.parseInt(mark.input().split(":", -1)[2]);
    nextNumbers.merge(headIn(mark), number + 1, Math::max);
  }

  /** Forgets the marks of these inputs, but not that their names are taken. */
  void ignore(Set<String> inputs) {
    byHead.values().forEach(marks -> marks.keySet().removeAll(inputs));
  }

  /** Two runs over one file choose the same name, which makes the second commit fail. */
  String newInput(String head) {
    return PREFIX + head + ":" + (nextNumbers.merge(head, 1, Integer::sum) - 1);
  }

  /**
   * The same place under a new name. A file is continued under the name that it has, so that two
   * runs which both do so conflict; a copy of the mark keeps the file as it was known.
   */
  Mark copy(String head, Mark mark) {
    return new Mark(newInput(head), mark.position(), mark.checksum());
  }
}
