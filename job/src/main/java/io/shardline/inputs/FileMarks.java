package io.shardline.inputs;

import io.shardline.metadata.Mark;
import io.shardline.row.BusinessKey;
import io.shardline.row.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The marks of files, which are known by their content. A mark's input is {@code file:<head>:<n>}:
 * a hash of the first record, which a file keeps as it grows, and a number that tells apart the
 * takes that share it.
 */
final class FileMarks {
  /** The input of a mark that is not recorded. */
  static final String ALWAYS_NEW = "";

  private static final String PREFIX = "file:";
  private static final String CUT = ":cut";

  private final Map<String, List<Mark>> byHead = new HashMap<>();
  private final Map<String, Integer> nextNumbers = new HashMap<>();

  FileMarks(Collection<Mark> stored) {
    for (Mark mark : stored) {
      if (mark.input().startsWith(PREFIX)) {
        String[] parts = mark.input().split(":", -1);
        add(parts[1], mark);
        nextNumbers.merge(parts[1], Integer.parseInt(parts[2]) + 1, Math::max);
      }
    }
  }

  static String headOf(Text firstRecord) {
    return BusinessKey.of(firstRecord).hash(BusinessKey.newDigest()).toString();
  }

  /**
   * Says that a file which ends exactly here has had its unfinished last line rejected. It is no
   * place to go on from.
   */
  static Mark cut(Mark end) {
    return new Mark(end.input() + CUT, end.position(), end.checksum());
  }

  static boolean isCut(Mark mark) {
    return mark.input().endsWith(CUT);
  }

  /** The marks of files that begin with this record, the shortest first. */
  List<Mark> withHead(String head) {
    return byHead.getOrDefault(head, List.of()).stream()
        .sorted(Comparator.comparingLong(Mark::position))
        .toList();
  }

  void add(String head, Mark mark) {
    byHead.computeIfAbsent(head, unused -> new ArrayList<>()).add(mark);
  }

  /**
   * The input for a new take. Earlier marks stay, so a copy of a file from before it grew is still
   * known. Two runs over one file choose the same number, which makes the second commit fail.
   */
  String newInput(String head) {
    return PREFIX + head + ":" + (nextNumbers.merge(head, 1, Integer::sum) - 1);
  }
}
