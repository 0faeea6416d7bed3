package io.shardline.metadata;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a job's tasks hand over to be committed together.
 *
 * @param advances at most one for each input
 */
public record Delivery(
    List<WrittenFile> files, List<RejectFile> rejects, List<Advance> advances, Traffic traffic) {
  public static final Delivery EMPTY = ofAdvances(List.of());

  public Delivery {
    files = List.copyOf(files);
    rejects = List.copyOf(rejects);
    advances = List.copyOf(advances);
  }

  public static Delivery ofFiles(List<WrittenFile> files, Traffic traffic) {
    return new Delivery(files, List.of(), List.of(), traffic);
  }

  public static Delivery ofAdvances(List<Advance> advances) {
    return new Delivery(List.of(), List.of(), advances, Traffic.NONE);
  }

  /** All of the parts, which took this long together. */
  public static Delivery merge(List<Delivery> parts, long micros) {
    Map<String, Advance> advances = new LinkedHashMap<>();
    Map<Integer, Long> bytes = new HashMap<>();
    for (Delivery part : parts) {
      part.advances.forEach(advance -> advances.merge(advance.input(), advance, Advance::span));
      part.traffic.bytes().forEach((shard, more) -> bytes.merge(shard, more, Long::sum));
    }
    return new Delivery(
        parts.stream().flatMap(part -> part.files.stream()).toList(),
        parts.stream().flatMap(part -> part.rejects.stream()).toList(),
        List.copyOf(advances.values()),
        new Traffic(bytes, micros));
  }

  /** This delivery, after moves that put the marks where its reading began. */
  public Delivery after(List<Advance> opening) {
    Map<String, Advance> all = new LinkedHashMap<>();
    Lists.concat(opening, advances)
        .forEach(
            advance ->
                all.merge(
                    advance.input(),
                    advance,
                    (first, next) -> new Advance(first.from(), next.to())));
    return new Delivery(files, rejects, List.copyOf(all.values()), traffic);
  }

  public boolean isEmpty() {
    return files.isEmpty() && rejects.isEmpty() && advances.isEmpty();
  }

  /**
   * The marks that a commit of it stores.
   *
   * @throws ConflictException if another run has moved one of them
   */
  List<Mark> marksAfter(Function<String, Optional<Mark>> storedMarks) {
    advances.forEach(advance -> advance.check(storedMarks.apply(advance.input())));
    return advances.stream().map(Advance::to).toList();
  }
}
