package io.shardline.logs;

import io.shardline.formats.LogFields;
import io.shardline.formats.StoredLog;
import io.shardline.schema.FieldNames;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;

/** A log as one flat JSON object, which is how a search of either service returns it. */
public final class LogObjects {
  private LogObjects() {}

  /** An object has each name once, so a name that is taken is numbered, as it is in the store. */
  public static void addFields(StoredLog log, Map<String, ? super String> object) {
    object.putAll(log.attributes());
    Map<String, Integer> repeats = new HashMap<>();
    BiConsumer<String, String> add =
        (name, value) -> {
          String free = name;
          while (object.putIfAbsent(free, value) != null) {
            free = FieldNames.numbered(name, 1 + repeats.merge(name, 1, Integer::sum));
          }
        };
    log.tags().forEach(tag -> add.accept(LogFields.TAG + tag.getKey(), tag.getValue()));
    log.contents().forEach(content -> add.accept(content.getKey(), content.getValue()));
  }
}
