package io.shardline.schema;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** The names that a store keeps for itself, and when two names mean the same field. */
public final class FieldNames {
  public static final String TIME = "__time__";
  public static final String SOURCE = "__source__";
  public static final String EXTRA = "__extra__";
  public static final String ROW_NUMBER = "__row__";

  public static final String SHARD = "__shard__";
  public static final String OFFSET = "__offset__";

  /** No match among the names. */
  public static final int ABSENT = -1;

  private static final Set<String> RESERVED =
      Set.of(TIME, EXTRA, ROW_NUMBER, SHARD, OFFSET, "__commit__", "__arrival__");
  private static final int SUGGESTIONS = 3;

  private FieldNames() {}

  public static boolean isReserved(String name) {
    return RESERVED.contains(loose(name));
  }

  /** The name for a later value of a field that a record repeats. */
  public static String numbered(String name, int number) {
    return name + "#" + number;
  }

  /** The name without its case and its surrounding blanks. */
  public static String loose(String name) {
    return name.strip().toLowerCase(Locale.ROOT);
  }

  /** The end of a sentence about a missing field: the names nearest to it, as a question. */
  public static String didYouMean(String missing, Collection<String> names) {
    Map<String, Integer> distances = new LinkedHashMap<>();
    names.forEach(name -> distances.put(name, distance(missing, name)));
    if (distances.isEmpty()) {
      return ".";
    }
    int nearest = Collections.min(distances.values());
    return distances.entrySet().stream()
        .filter(candidate -> candidate.getValue() == nearest)
        .limit(SUGGESTIONS)
        .map(Map.Entry::getKey)
        .collect(Collectors.joining(" or ", "; did you mean ", "?"));
  }

  /**
   * Twice the edits to the whole name, or one more than that to some of its dotted parts: people
   * type {@code user.id} for {@code attributes.user.id}.
   */
  private static int distance(String typed, String name) {
    int least = 2 * edits(typed, name);
    List<String> parts = List.of(name.split("\\.", -1));
    int length = StringUtils.countMatches(typed, '.') + 1;
    for (int first = 0; first + length <= parts.size(); first++) {
      String some = String.join(".", parts.subList(first, first + length));
      least = Math.min(least, 2 * edits(typed, some) + 1);
    }
    return least;
  }

  private static int edits(String one, String other) {
    return LevenshteinDistance.getDefaultInstance().apply(lettersOf(one), lettersOf(other));
  }

  private static String lettersOf(String name) {
    return loose(name).replaceAll("[^\\p{L}\\p{N}]", "");
  }
}
