package io.shardline.primitives;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

public final class Lists {
  private Lists() {}

  public static <T> List<T> concat(List<T> first, List<? extends T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  /** Consecutive views of the list, all of this size except the last. */
  public static <T> List<List<T>> chunks(List<T> items, int size) {
    return IntStream.iterate(0, from -> from < items.size(), from -> from + size)
        .mapToObj(from -> items.subList(from, Math.min(items.size(), from + size)))
        .toList();
  }

  /** Groups the items that have equal keys, in order of first appearance. */
  public static <T> Stream<List<T>> groups(List<T> items, Function<T, Object> key) {
    Map<Object, List<T>> groups =
        items.stream().collect(groupingBy(key, LinkedHashMap::new, toList()));
    return groups.values().stream();
  }
}
