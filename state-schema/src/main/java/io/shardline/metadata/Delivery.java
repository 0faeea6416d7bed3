package io.shardline.metadata;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;

/** What a job's tasks hand over to be committed together. */
public record Delivery(List<WrittenFile> files, List<RejectFile> rejects, List<Mark> marks) {
  public Delivery {
    files = List.copyOf(files);
    rejects = List.copyOf(rejects);
    marks = List.copyOf(marks);
  }

  public static Delivery ofFiles(List<WrittenFile> files) {
    return new Delivery(files, List.of(), List.of());
  }

  /** All of the parts, with the furthest mark of each input. */
  public static Delivery merge(List<Delivery> parts) {
    Map<String, Mark> furthest = new LinkedHashMap<>();
    BinaryOperator<Mark> further = BinaryOperator.maxBy(Comparator.comparingLong(Mark::position));
    parts.forEach(part -> part.marks.forEach(mark -> furthest.merge(mark.input(), mark, further)));
    return new Delivery(
        parts.stream().flatMap(part -> part.files.stream()).toList(),
        parts.stream().flatMap(part -> part.rejects.stream()).toList(),
        List.copyOf(furthest.values()));
  }

  public boolean isEmpty() {
    return files.isEmpty() && rejects.isEmpty() && marks.isEmpty();
  }
}
