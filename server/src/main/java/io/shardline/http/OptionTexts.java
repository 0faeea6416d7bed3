package io.shardline.http;

import io.shardline.option.Caller;
import io.shardline.option.Option;
import io.shardline.option.OptionValues;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The options that a request gives, as text and by name. */
public final class OptionTexts {
  private final Map<String, String> byName = new TreeMap<>();

  /** Null stands for an option that the request leaves out. */
  public OptionTexts put(Option<?> option, @Nullable Object value) {
    if (value != null) {
      byName.put(option.name(), value.toString());
    }
    return this;
  }

  public Map<String, String> byName() {
    return byName;
  }

  public OptionValues parse(List<Option<?>> known) {
    return OptionValues.parse(known, byName, Caller.HTTP);
  }
}
